from haive_lint.rules import Example, Rule


def _task(status: str) -> dict[str, str]:
    criteria = "## Acceptance Criteria\n\n- [x] Export works\n- [ ] Export works offline\n"
    return {"tasks/export.md": f"---\nstatus: {status}\n---\n{criteria}"}


RULE = Rule(
    name="task-criteria",
    severity="warning",
    summary="A task marked done with criteria still open",
    manual="""
        An agent that reads "done" builds on work that is not there. The rule reads the checkboxes in `tasks/*.md`
        beside Dive's `PROJECT.memory.md`.
    """,
    examples=(
        Example(
            good={"PROJECT.memory.md": "---\nproject_goal: Ship the exporter\n---\n", **_task("in-progress")},
            bad=_task("done"),
        ),
    ),
)
