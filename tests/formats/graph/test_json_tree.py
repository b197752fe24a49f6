import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haive_lint.syntax.json_tree import JsonError, parse_json, unfold
from haive_lint.syntax.tree import as_data, find, walk

SCALARS = st.none() | st.booleans() | st.integers(-(10**18), 10**18) | st.floats(-1e300, 1e300) | st.text()
DATA = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=10)


@settings(max_examples=60, deadline=None, database=None, derandomize=True)
@given(DATA, st.sampled_from([None, 0, 2]), st.booleans())
def test_every_span_holds_the_source_of_its_value(data, indent, ascii_only):
    text = json.dumps(data, indent=indent, ensure_ascii=ascii_only)
    assert as_data(parse_json(text)) == data
    for _, node in walk(parse_json(text)):
        assert json.loads(node.span.of(text)) == as_data(node)


@pytest.mark.parametrize("folded", [(), ["a"]])
@pytest.mark.parametrize(
    "item", ['{"b": "c",}', '{"b" 1}', "{b: 1}", "01", "1.", "-", '"\t"', '"\\u12"', '"', "{", "1,", "1]}"]
)
def test_what_javascript_refuses_is_refused(item, folded):
    with pytest.raises(JsonError):
        parse_json(f'{{"a": [{item}]}}', folded)


def test_a_folded_item_is_read_on_demand():
    text = '{"a": [{"b": [1]}], "c": [{"d": 2}]}'
    root = parse_json(text, ["a"])
    assert as_data(root) == {"a": [{}], "c": [{"d": 2}]}
    assert as_data(unfold(text, find(root, "a", 0))) == {"b": [1]}
