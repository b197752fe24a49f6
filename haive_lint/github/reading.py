"""`review-with`: having a reader settle passages at night, with no token and within a time limit."""

from collections.abc import Container
from time import monotonic

from haive_lint.errors import UsageError
from haive_lint.github.job import Job
from haive_lint.github.proposal import Record
from haive_lint.output.github import annotation
from haive_lint.review.choosing import ids_of, is_due, most_urgent
from haive_lint.review.outcome import Outcome
from haive_lint.review.question import Asked, with_facts
from haive_lint.review.readers import CLIENTS, OutOfTime, by_command, require_installed
from haive_lint.review.rendering import NOTHING_TO_ASK, outcome_lines
from haive_lint.review.running import Reading, read_in_batches
from haive_lint.review.targets import Draft

# With these a reader could call GitHub, or write to the files that set up the job's later steps.
_OF_THE_JOB = ("INPUT_", "GITHUB_", "GH_", "ACTIONS_", "RUNNER_", "GIT_CONFIG_")


def read_tonight(draft: Draft, record: Record, skipped: Container[str], head: str, job: Job) -> tuple[Record, str]:
    """Return the record with tonight's work, and what the report must say if the reader did not finish."""
    if record.is_full:
        return record, "The review is paused until its pull request is merged or closed, since that is full."
    passages = _chosen(draft, skipped, job.inputs.review_limit)
    if not passages:
        job.log(f"{NOTHING_TO_ASK}\n")
        return record, ""
    outcome, remark = Outcome(), ""
    try:
        for _, step in read_in_batches(draft, passages, _reading(job)):
            outcome += step
            if (record := record.extended(step.corrected, head, step.answered)).is_full:
                break
    except (UsageError, OSError) as error:
        # What a client printed may hold a secret. The log masks those, and the report would not.
        job.log(annotation("warning", f"the review stopped: {error}"))
        cause = "ran out of time" if isinstance(error, OutOfTime) else "failed"
        remark = (
            f"The reader {cause} after {outcome.passages:,} of {len(passages):,} passages. The run's log says more."
        )
    job.log("".join(f"{line}\n" for line in outcome_lines(outcome)))
    if not (remark or outcome.passages):
        remark = "The reader failed to settle any passage. The run's log has the reasons."
    return record, remark


def _chosen(draft: Draft, skipped: Container[str], limit: int) -> list[Asked]:
    context = draft.context()
    due = [
        section
        for its_id, section in context.shared(ids_of).items()
        if is_due(section, context) and its_id not in skipped
    ]
    return with_facts(most_urgent(due, limit, context), draft.project, context)


def _reading(job: Job) -> Reading:
    name, token = job.inputs.review_with, job.inputs.token
    reader = CLIENTS.get(name) or by_command(name)
    require_installed(reader)
    environment = {
        variable: value
        for variable, value in job.environment.items()
        if not variable.startswith(_OF_THE_JOB) and token not in value
    }
    seconds = job.inputs.review_minutes * 60
    return Reading(reader, "markdown" if name in CLIENTS else "json", seconds, True, environment, monotonic() + seconds)
