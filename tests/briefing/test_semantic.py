import sys

import pytest

from haive_lint.formats.haive.samples import memory

NOTES = {
    "money": "Amounts are stored as whole cents, because floats lose precision.",
    "login": "Sessions expire after an hour, and users must sign in again.",
    "images": "Thumbnails are resized by a background worker. <private>Hiking boots need waterproofing.</private>",
}


@pytest.fixture
def store(repo, monkeypatch):
    monkeypatch.delenv("HAIVE_LINT_MODEL", raising=False)
    for slug, body in NOTES.items():
        repo.write(memory("", body, f"2026-03-02-gotcha-{slug}"))
    return repo


def slugs(run):
    return [note["id"].rpartition("-")[2] for note in run.json["notes"]]


def test_the_real_model_finds_a_note_that_shares_no_word_with_the_query(store):
    query = "authentication timeout"
    first = store.lint("search", "--semantic", query, "--format", "json")
    if "could not download" in first.err:
        pytest.skip("the model hub can't be reached")
    assert slugs(store.lint("search", query, "--format", "json")) == []
    assert slugs(first) == ["login"]
    briefing = store.lint("brief", "--semantic", "--task", query, "--format", "json")
    assert [note["reason"] for note in briefing.json["notes"]] == ["is close to the task in meaning"]
    assert slugs(store.lint("search", "--semantic", "waterproof hiking boots", "--format", "json")) == []

    vectors = store.root / ".git/haive-lint/vectors"
    before = vectors.read_bytes()
    store.write(memory("tags: []", NOTES["login"], "2026-03-02-gotcha-login"))
    assert slugs(store.lint("search", "--semantic", query, "--format", "json")) == ["login"]
    assert vectors.read_bytes() == before


def test_without_the_extra_it_says_what_to_install(store, monkeypatch):
    monkeypatch.delitem(sys.modules, "haive_lint.briefing.embedding", raising=False)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    for command in (["search", "x"], ["brief", "--task", "x"]):
        run = store.lint(*command, "--semantic")
        assert run.code == 2 and " 'onnxruntime>=" in run.err


def test_a_model_folder_that_is_incomplete_or_damaged(store, monkeypatch):
    monkeypatch.setenv("HAIVE_LINT_MODEL", "model")
    store.write({"model/tokenizer.json": "{"})
    assert "holds no onnx/model_quantized.onnx" in store.lint("search", "--semantic", "x").err
    store.write({"model/onnx/model_quantized.onnx": "not a model"})
    run = store.lint("search", "--semantic", "x")
    assert run.code == 2 and "can't be loaded" in run.err
