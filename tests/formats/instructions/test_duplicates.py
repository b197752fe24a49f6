"""Notes that say nearly the same."""

import random

import pytest

from haive_lint.formats.haive.samples import MEMORY_ID, OTHER_ID, memory
from haive_lint.repo.cache import Cache
from haive_lint.rules import duplicate as likeness

ENGLISH = "Round the tax once, on the total of the invoice, and never on a single line, or the cents will not add up."
CHINESE = "提交代码之前必须先运行全部单元测试，并且确认构建没有任何错误，然后再推送到远程仓库。"


@pytest.mark.parametrize(
    "one, other, found",
    [
        (ENGLISH, ENGLISH.replace("single", "lone").upper(), 1),
        (CHINESE, CHINESE.replace("全部", "所有"), 1),
        (ENGLISH, "Round the shipping fee up to whole cents on the total of the invoice before it is shown.", 0),
        (CHINESE, "发布新版本之前必须先更新变更日志，并且通知所有相关的团队成员。", 0),
        ("To do.", "To do.", 0),
    ],
)
def test_two_memories(repo, one, other, found):
    repo.commit({**memory(body=one), **memory(body=other, memory_id=OTHER_ID)})
    assert repo.check().rules == ["duplicate"] * found


def test_a_retired_note_is_no_original(repo):
    repo.commit({**memory(body=ENGLISH, memory_id=MEMORY_ID), **memory("", ENGLISH, OTHER_ID, "deprecated")})
    assert repo.check().findings == []


def test_copies_for_other_tools_or_folders_are_meant(repo):
    meant = ("AGENTS.md", "CLAUDE.md", "web/AGENTS.md", ".cursor/rules/a.mdc")
    repo.commit(dict.fromkeys((*meant, ".cursor/rules/b.mdc"), ENGLISH))
    assert [each["path"] for each in repo.check().findings] == [".cursor/rules/b.mdc"]


def test_comparisons_grow_with_the_notes_not_with_their_pairs(monkeypatch):
    words, compare, compared = random.Random(1), likeness._likeness, []
    monkeypatch.setattr(likeness, "_likeness", lambda *texts: compared.append(1) or compare(*texts))
    texts = [ENGLISH + "".join(f" w{words.randrange(9999)}" for _ in range(20)) for _ in range(1000)]
    found = likeness.near_copies([*texts, texts[700] + " too"], Cache().table("sketches", list[int]))
    assert [each[:2] for each in found] == [(1000, 700)]
    assert len(compared) <= 3 * len(texts)
