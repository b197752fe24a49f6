"""The comment, suggestions, issue and pull request that haive-lint keeps, and knowing them from anyone else's."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from time import sleep
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.github.api import ATTEMPTS, Api, Refused, Unanswered, backoff

BODY_BYTES = 60_000
"""GitHub refuses a body of over 65,536 characters. The rest is room for the marker and a closing line."""

_ACTIONS_BOT = "github-actions[bot]"
_MOST_CLOSED_READ = 200


class User(Struct, frozen=True):
    login: str


class Post(Struct, frozen=True):
    """A comment, an issue or a pull request."""

    id: int = 0
    number: int = 0
    body: str | None = None
    state: str = "open"
    user: User | None = None
    pull_request: object = None
    """Set on the pull requests that GitHub lists among the issues."""

    def ends_with(self, mark: str) -> bool:
        return (self.body or "").rstrip().endswith(mark)


class ClosedPullRequest(Post, frozen=True):
    merged_at: str | None = None
    head: object = None

    def merged(self, commit: str) -> bool:
        return self.merged_at is not None and isinstance(self.head, dict) and self.head.get("sha") == commit


class ReviewComment(Post, frozen=True, kw_only=True):
    path: str
    line: int | None = None
    """The last of its lines. It is None once they have changed, and GitHub then shows the comment as outdated."""
    start_line: int | None = None
    in_reply_to_id: int | None = None

    @property
    def content(self) -> tuple[str, int | None, int | None, str | None]:
        return self.path, self.start_line, self.line, self.body


class _ChangedFile(Struct, frozen=True):
    filename: str
    patch: str = ""
    """GitHub leaves it out for a very large diff."""


class _Viewer(Struct, frozen=True):
    viewer: User


class _ViewerAnswer(Struct, frozen=True):
    data: _Viewer | None = None


class Posts:
    def __init__(self, api: Api, repository: str, prefix: str) -> None:
        """Each root of a repository, told by its `prefix`, has posts of its own."""
        self._api = api
        self._owner = repository.partition("/")[0]
        self._repository = f"/repos/{repository}"
        self._marker = f"<!-- haive-lint{prefix and ' '}{quote(prefix, errors='replace').replace('--', '-%2D')} -->"

    def comment(self, number: int) -> Post | None:
        return self._own(self._list(f"/issues/{number}/comments"))

    def write_comment(self, number: int, comment: Post | None, body: str) -> Post:
        if comment:
            return self._update(f"/issues/comments/{comment.id}", comment, body)
        return self._create(f"/issues/{number}/comments", body, {}, lambda: self.comment(number))

    def patches(self, number: int) -> dict[str, str]:
        """Return a pull request's diff as GitHub shows it, by path."""
        files = self._api.pages(f"{self._repository}/pulls/{number}/files", list[_ChangedFile])
        return {file.filename: file.patch for file in files}

    def write_review(self, number: int, commit: str, body: str, comments: Sequence[ReviewComment]) -> None:
        """Post the comments that are not there yet, in one review, and delete our others that nobody answered."""

        def listed() -> list[ReviewComment]:
            return list(self._api.pages(f"{self._repository}/pulls/{number}/comments", list[ReviewComment]))

        marked = (replace(each, body=self._marked(each.body or "")) for each in comments)
        wanted, there = {each.content: each for each in marked}, listed()
        answered = {each.in_reply_to_id for each in there}
        own = [each for each in there if each.line and self._is_own(each)]
        for stale in (each for each in own if each.content not in wanted and each.id not in answered):
            self._api.delete(f"{self._repository}/pulls/comments/{stale.id}")
        posted = {each.content for each in own}
        if new := {content: each for content, each in wanted.items() if content not in posted}:
            fields = {"commit_id": commit, "event": "COMMENT", "comments": list(map(_as_draft, new.values()))}
            path = f"/pulls/{number}/reviews"
            self._create(path, body, fields, lambda: self._own(each for each in listed() if each.content in new))

    def issue(self, state: str = "open") -> Post | None:
        """The newest one in that state."""
        listed = self._list("/issues", state=state, creator=self._login)
        return self._own(post for post in listed if not post.pull_request)

    def write_issue(self, title: str, body: str, wanted: bool) -> None:
        """An issue that is not `wanted` is closed if it is open, and never made."""
        # The closed ones can run to many pages, so they are read only when there is one to reopen.
        if issue := self.issue() or (self.issue("closed") if wanted else None):
            self._update(f"/issues/{issue.number}", issue, body, "open" if wanted else "closed")
        elif wanted:
            self._create("/issues", body, {"title": title}, self.issue)

    def pull_request(self, branch: str) -> Post | None:
        return self._own(self._list("/pulls", state="open", head=f"{self._owner}:{branch}"))

    def closed_pull_requests(self, branch: str) -> list[ClosedPullRequest]:
        """The newest ones, merged or not."""
        path, head = f"{self._repository}/pulls", f"{self._owner}:{branch}"
        listed = self._api.pages(path, list[ClosedPullRequest], state="closed", head=head)
        return list(filter(self._is_own, islice(listed, _MOST_CLOSED_READ)))

    def write_pull_request(self, branch: str, base: str, title: str, body: str) -> Post:
        if pull := self.pull_request(branch):
            return self._update(f"/pulls/{pull.number}", pull, body)
        fields = {"title": title, "head": branch, "base": base}
        return self._create("/pulls", body, fields, lambda: self.pull_request(branch))

    def close_pull_request(self, branch: str, body: str) -> None:
        if pull := self.pull_request(branch):
            self._update(f"/pulls/{pull.number}", pull, body, "closed")

    def _list(self, path: str, **filters: str) -> Iterable[Post]:
        return self._api.pages(self._repository + path, list[Post], **filters)

    def _own(self, posts: Iterable[Post]) -> Post | None:
        return next(filter(self._is_own, posts), None)

    def _is_own(self, post: Post) -> bool:
        """Anyone can copy the marker, so the author must match too."""
        return (post.body or "").startswith(self._marker) and post.user is not None and post.user.login == self._login

    def _update(self, path: str, post: Post, body: str, state: str = "open") -> Post:
        fields = {"body": self._marked(body), "state": state}
        changed = {name: value for name, value in fields.items() if value != getattr(post, name)}
        return self._api.call("PATCH", self._repository + path, Post, changed) if changed else post

    def _create(self, path: str, body: str, fields: Mapping[str, object], find: Callable[[], Post | None]) -> Post:
        def send() -> Post:
            return self._api.call("POST", self._repository + path, Post, {**fields, "body": self._marked(body)})

        for attempt in range(1, ATTEMPTS):
            with suppress(Unanswered):
                return send()
            sleep(backoff(attempt))
            if arrived := find():
                return arrived
        return send()

    def _marked(self, body: str) -> str:
        return f"{self._marker}\n{body.strip()}"

    @cached_property
    def _login(self) -> str:
        with suppress(Refused):
            return self._api.call("GET", "/user", User).login
        # Only a person's token may ask that. GraphQL also names an app, which is what a workflow's token is.
        with suppress(Refused):
            if data := self._api.query("{ viewer { login } }", _ViewerAnswer).data:
                return f"{data.viewer.login.removesuffix('[bot]')}[bot]"
        return _ACTIONS_BOT


def _as_draft(comment: ReviewComment) -> dict[str, object]:
    start = {"start_line": comment.start_line, "start_side": "RIGHT"} if comment.start_line else {}
    return {"path": comment.path, "body": comment.body, "line": comment.line, "side": "RIGHT", **start}
