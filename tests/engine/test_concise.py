from stores import NOTE, anchored

from haive_lint.formats.haive.samples import memory


def test_each_finding_is_one_line_that_an_editor_can_match(repo):
    repo.commit(anchored("src/gone.py"))
    run = repo.lint("check", "--format", "concise")
    [finding] = repo.check().findings
    assert (run.code, run.out.splitlines()) == (
        1,
        [f"{NOTE}:{finding['line']}:7: error[anchor-path]: `src/gone.py` does not exist", "Checked 1 file: 1 error."],
    )


def test_what_is_only_due_for_review_shares_one_line(repo):
    repo.commit(memory())
    assert repo.lint("check", "--format", "concise", "--now", "2027-01-01").out.splitlines() == [
        "warning[decay]: 1 note is due for review; see `haive-lint report`",
        "Checked 1 file: nothing is broken.",
    ]
