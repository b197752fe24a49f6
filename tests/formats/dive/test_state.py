import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from losses import rows

from haive_lint import UsageError, dive
from haive_lint.formats.dive.state import with_state
from haive_lint.syntax.scalars import pyyaml_meaning

FILE = "PROJECT.memory.md"


def whole(header):
    return f"---\n# Why\npersona: 'kind'\n{header}---\n\nBody"


@rows(
    {
        "a value": ("dynamic_state:\n  a: 1  # one\n  b: 2\n", "dynamic_state:\n  a: '#7'  # one\n  b: 2\n"),
        "its quotes": ('dynamic_state:\n  a: "x"\n', 'dynamic_state:\n  a: "#7"\n'),
        "a new key": (
            "dynamic_state:\n    b:\n    - 1\nx: 1\n",
            "dynamic_state:\n    b:\n    - 1\n    a: '#7'\nx: 1\n",
        ),
        "a list": ("dynamic_state:\n  a: # why\n  - 1\n  b: 2\n", "dynamic_state:\n  a: '#7' # why\n  b: 2\n"),
        "a block": ("dynamic_state:\n  a: >-\n    x\n  b: 2\n", "dynamic_state:\n  a: '#7'\n  b: 2\n"),
        "an empty value": ("dynamic_state:\n  a:\n", "dynamic_state:\n  a: '#7'\n"),
        "inline": ("dynamicState: {b: 2}\n", "dynamicState: {b: 2, a: '#7'}\n"),
        "an empty state": ("dynamic_state: {} # none\n", "dynamic_state: # none\n  a: '#7'\n"),
        "a null state": ("dynamic_state:\nx: 1\n", "dynamic_state:\n  a: '#7'\nx: 1\n"),
        "no state": ("", "dynamic_state:\n  a: '#7'\n"),
        "no change": ('dynamic_state: {a: "\\x237"}\n', 'dynamic_state: {a: "\\x237"}\n'),
    }
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_update_changes_only_its_value(tmp_path, row, newline):
    before, after = (whole(each).replace("\n", newline).encode() for each in row)
    (tmp_path / FILE).write_bytes(before)
    assert dive.update_state(tmp_path, {"a": "#7"}) == dive.read_state(tmp_path / FILE)
    assert (tmp_path / FILE).read_bytes() == after


@rows(
    {
        "dashes": (whole(""), {"a": 1, "b": ["x --- y"]}, "ends the header"),
        "no JSON": (whole(""), {"a": {1, 2}}, "JSON values"),
        "a list": (whole("dynamic_state: [a]\n"), {"a": 1}, "not a map"),
        "bad YAML": (whole("a: [\n"), {"a": 1}, "not valid YAML"),
        "no header": ("# Notes\n", {"a": 1}, "no header"),
        "an alias": (whole("x: &x one\ndynamic_state:\n  a: *x\n"), {"a": 1}, "without harm"),
    }
)
def test_a_refused_update_writes_nothing(tmp_path, row):
    text, updates, cause = row
    (tmp_path / FILE).write_text(text)
    with pytest.raises(UsageError, match=cause):
        dive.update_state(tmp_path, updates)
    assert (tmp_path / FILE).read_text() == text


def test_a_folder_with_no_memory_file(tmp_path):
    with pytest.raises(UsageError, match=r"there is no PROJECT\.memory\.md"):
        dive.read_state(tmp_path)


def test_two_processes_lose_no_update(repo):
    repo.write({f"app/{FILE}": whole("")})
    loop = "for n in range(8): dive.update_state('app', {f'{sys.argv[1]}{n}': n})"
    script = f"import sys\nfrom haive_lint import dive\n{loop}"
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda name: repo.spawn(sys.executable, "-c", script, name), "ab"))
    assert [run.text for run in runs] == ["", ""]
    assert dive.read_state(repo.root / "app") == {f"{name}{n}": n for name in "ab" for n in range(8)}


WORDS = st.text("ab 01:#-?,[{'\"\\\n\t=.é中😀\x85", max_size=6).filter(lambda text: "---" not in text)
SCALARS = WORDS | st.sampled_from(["no", "null", "<<", None, True, 1, -3, 0.5, 1e20])
VALUES = SCALARS | st.lists(SCALARS, max_size=2) | st.dictionaries(WORDS, SCALARS, max_size=2)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["", "dynamic_state: {a: 1}\n", "dynamic_state:\n  a: 'x'\n"]),
    st.dictionaries(WORDS, VALUES, max_size=3),
)
def test_pyyaml_reads_back_what_was_set(state, updates):
    def load(text):
        return yaml.safe_load(text.split("---")[1]).get("dynamic_state", {})

    assert load(with_state(FILE, whole(state), updates)) == load(whole(state)) | updates


@pytest.mark.parametrize(
    "text",
    [
        "no",
        "No",
        "nO",
        "y",
        "010",
        "08",
        "0x1F",
        "0b11",
        "1_000",
        "12:30",
        "1:2.5",
        "1e3",
        "1.5e+3",
        ".5",
        "-.5",
        "-.inf",
        "1.",
        "1_",
    ],
)
def test_bare_values_mean_what_they_do_to_pyyaml(text):
    assert repr(pyyaml_meaning(text)) == repr(yaml.safe_load(text))
