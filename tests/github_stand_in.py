"""A stand-in for GitHub on loopback: the part of its API that the Action uses, and a runner's surroundings."""

import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from support import Repo

REPOSITORY = "example/shop"
BOT = "github-actions[bot]"
TOKEN = "stand-in-token"
NO_COMMIT = "0" * 40


@dataclass
class Fault:
    """Answers the next request with this method. A status of None drops the connection."""

    method: str
    status: int | None
    headers: dict = field(default_factory=dict)
    answer: object = field(default_factory=lambda: {"message": "Something went wrong"})
    takes_effect: bool = False
    under: str = "/repos/"


class Api(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/v3"
        self.login = BOT
        self.read_only = False
        self.hosted = None
        """The repository behind it, which pull requests and their diffs need."""
        self.comments, self.issues, self.faults = [], [], []
        self.reviews, self.review_comments = [], []
        self.requests, self.credentials = [], []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def writes(self):
        return [method for method, path in self.requests if method != "GET" and path != "/api/graphql"]

    @property
    def pulls(self):
        return [issue for issue in self.issues if "pull_request" in issue]

    def add(self, posts, login=None, **fields):
        number = posts[-1]["id"] + 1 if posts else 1
        posts.append(
            {"id": number, "number": number, "state": "open", "user": {"login": login or self.login}, **fields}
        )
        return posts[-1]

    def answer(self, method, path, query, body):
        if path == "/api/graphql":
            return 200, {"data": {"viewer": {"login": self.login}}}
        if path == "/api/v3/user" and not self.login.endswith("[bot]"):
            return 200, {"login": self.login}
        if path == "/api/v3/user" or (method != "GET" and self.read_only):
            return 403, {"message": "Resource not accessible by integration"}
        if any(len(each.get("body", "")) > 65_536 for each in (body, *body.get("comments", ()))):
            return _invalid("Body is too long")
        match method, path.removeprefix(f"/api/v3/repos/{REPOSITORY}/").split("/"):
            case "GET", ["issues", number, "comments"]:
                return 200, [each for each in self.comments if each["on"] == int(number)]
            case "POST", ["issues", _, "comments"] if not body.get("body", "").strip():
                return _invalid("Body cannot be blank")
            case "POST", ["issues", number, "comments"]:
                return 201, self.add(self.comments, on=int(number), **body)
            case "PATCH", ["issues", "comments", number]:
                return self._edit(self.comments[int(number) - 1], body)
            case "GET", [("issues" | "pulls") as kind]:
                return 200, [each for each in getattr(self, kind)[::-1] if _passes(each, query)]
            case "POST", ["issues" | "pulls"] if not body.get("title"):
                return _invalid("title wasn't supplied")
            case "POST", ["issues"]:
                return 201, self.add(self.issues, **body)
            case "POST", ["pulls"]:
                return self._open_pull_request(body)
            case "GET", ["pulls", "7", "files"]:
                return 200, [{"filename": path, "patch": patch} for path, patch in self.hosted.patches().items()]
            case "GET", ["pulls", "7", "comments"]:
                return 200, list(map(self._as_it_stands, self.review_comments))
            case "POST", ["pulls", "7", "reviews"]:
                return self._review(body)
            case "DELETE", ["pulls", "comments", number]:
                self.review_comments = [each for each in self.review_comments if each["id"] != int(number)]
                return 204, None
            case "PATCH", ["issues" | "pulls", number]:
                return self._edit(self.issues[int(number) - 1], body)
        return 404, {"message": "Not Found"}

    def _edit(self, post, body):
        post.update(body)
        return 200, post

    def _open_pull_request(self, body):
        git, head, base = self.hosted.repo.git, body.get("head", ""), body.get("base", "")
        if not all(git("branch", "--list", name) for name in (head, base)):
            return _invalid("head or base is invalid")
        if any(each["head"] == head and each["state"] == "open" for each in self.pulls):
            return _invalid(f"A pull request already exists for example:{head}.")
        if not git("rev-list", f"{base}..{head}"):
            return _invalid(f"No commits between {base} and {head}")
        return 201, self.add(self.issues, pull_request={"url": "here"}, **body)

    def _review(self, body):
        """One comment that does not fit refuses the whole review."""
        commit, drafts = body.get("commit_id"), body.get("comments", ())
        if commit not in self.hosted.repo.git("rev-list", f"main..{self.hosted.head}").split():
            errors = ["The commitOID is not part of the pull request"]
        elif body.get("event") == "COMMENT" and not body.get("body"):
            errors = ["Body is required"]
        else:
            patches = self.hosted.patches(commit)
            errors = list(filter(None, (_misfit(each, patches.get(each["path"], "")) for each in drafts)))
        if errors:
            return 422, {"message": "Unprocessable Entity", "errors": errors}
        # With no event, a review stays pending, and only its author sees it.
        for draft in drafts if body.get("event") else ():
            self.add(self.review_comments, **{"commit_id": commit, "start_line": None, **draft})
        return 200, self.add(self.reviews, body=body.get("body"))

    def _as_it_stands(self, comment):
        """A comment whose line has changed since is outdated, and has no line."""
        then, now = (
            self.hosted.repo.spawn("git", "show", f"{commit}:{comment['path']}").out.split("\n")[comment["line"] - 1 :]
            for commit in (comment["commit_id"], self.hosted.head)
        )
        return comment if then[:1] == now[:1] else {**comment, "line": None, "start_line": None}


def _invalid(message):
    return 422, {"message": "Validation Failed", "errors": [{"message": message}]}


def _misfit(draft, patch):
    hunk_of, hunk, line = {}, 0, 0
    for text in patch.split("\n"):
        if header := re.match(r"@@ \S+ \+(\d+)", text):
            hunk, line = hunk + 1, int(header[1])
        elif text[:1] in ("+", " "):
            hunk_of[line], line = hunk, line + 1
    if draft.get("side", "RIGHT") != "RIGHT" or draft.get("line") not in hunk_of:
        return "Pull request review thread line must be part of the diff"
    if "start_line" in draft and draft["start_line"] >= draft["line"]:
        return "Pull request review thread start line must precede the end line."
    if "start_line" in draft and hunk_of.get(draft["start_line"]) != hunk_of[draft["line"]]:
        return "Pull request review thread start line must be part of the same hunk as the line."
    return None


def _passes(issue, query):
    branch = head["ref"] if isinstance(head := issue.get("head"), dict) else head
    facts = {"state": issue["state"], "creator": issue["user"]["login"], "head": f"example:{branch}"}
    return all({"state": "open", **query}.get(name, "all") in ("all", fact) for name, fact in facts.items())


class _Handler(BaseHTTPRequestHandler):
    def _serve(self):
        api, url = self.server, urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        api.requests.append((self.command, url.path))
        api.credentials.append(self.headers.get_all("Authorization"))
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self._reply(401, {"message": "Bad credentials"})
        if api.faults and api.faults[0].method == self.command and api.faults[0].under in url.path:
            fault = api.faults.pop(0)
            if fault.takes_effect:
                api.answer(self.command, url.path, query, body)
            return fault.status and self._reply(fault.status, fault.answer, fault.headers)
        status, answer = api.answer(self.command, url.path, query, body)
        if not isinstance(answer, list):
            return self._reply(status, answer)
        page, size = int(query.get("page", 1)), min(int(query.get("per_page", 30)), 100)
        following = f"{api.url.removesuffix('/api/v3')}{url.path}?{urlencode({**query, 'page': page + 1})}"
        link = {"Link": f'<{following}>; rel="next"'} if len(answer) > page * size else {}
        return self._reply(status, answer[(page - 1) * size : page * size], link)

    do_GET = do_POST = do_PATCH = do_DELETE = _serve

    def _reply(self, status, answer, headers=None):
        content = b"" if status == 204 else json.dumps(answer).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class Hosted:
    """A repository as GitHub holds it. Each event gives its payload and its ref, as a workflow gets them."""

    def __init__(self, repo):
        self.repo = repo
        self.head = "topic"
        """The branch of pull request 7."""
        self._checkouts = 0

    def on_branch(self, name, files):
        self.repo.git("switch", "-q", *(() if self.repo.git("branch", "--list", name) else ("-c",)), name)
        commit = self.repo.commit(files)
        self.repo.git("switch", "-q", "main")
        return commit

    def patches(self, commit=None):
        """The diff of pull request 7, as GitHub's API gives it."""
        diff = self.repo.spawn("git", "diff", f"main...{commit or self.head}").out
        return dict(re.findall(r"(?ms)^\+\+\+ b/([^\t\n]+)\t?\n(.*?)(?=^diff --git|\Z)", diff))

    def refuse_pushes(self):
        """As for a read-only token, or a protected branch."""
        self.repo.write({".git/hooks/pre-receive": "#!/bin/sh\necho 'Protected branch update failed'\nexit 1\n"})
        (self.repo.root / ".git/hooks/pre-receive").chmod(0o755)

    def pull_request(self, branch="topic", source=REPOSITORY):
        self.head = branch
        head, base = (self.repo.git("rev-parse", name) for name in (branch, "main"))
        self.repo.git("switch", "-q", "--detach", "main")
        self.repo.git("merge", "-q", "--no-ff", "-m", "Test merge", branch)
        self.repo.git("update-ref", "refs/pull/7/merge", "HEAD")
        self.repo.git("switch", "-q", "main")
        sides = {
            "head": {"sha": head, "ref": branch, "repo": source and {"full_name": source}},
            "base": {"sha": base, "ref": "main", "repo": {"full_name": REPOSITORY}},
        }
        return event("pull_request", "refs/pull/7/merge", action="synchronize", pull_request={"number": 7, **sides})

    def push(self, branch, before, **more):
        after = self.repo.git("rev-parse", branch)
        return event("push", f"refs/heads/{branch}", before=before, after=after, **more)

    def checkout(self, ref, *fetch_options):
        """What a default actions/checkout leaves: one commit, no tags and no other branch."""
        return self._check_out(ref, fetch_options or ["--depth=1"])

    def sparse_checkout(self, ref, *fetch_options):
        """What actions/checkout leaves with `sparse-checkout`: the contents of no file but those at the top."""
        self.repo.git("config", "uploadpack.allowFilter", "true")
        return self._check_out(ref, ["--filter=blob:none", *fetch_options], ("sparse-checkout", "set", ".github"))

    def _check_out(self, ref, fetch_options, *commands):
        self._checkouts += 1
        clone = Repo.create(self.repo.root.parent / f"checkout-{self._checkouts}")
        clone.git("remote", "add", "origin", self.repo.root.as_uri())
        clone.git("fetch", "-q", "--no-tags", "origin", f"{ref}:refs/remotes/checked-out", *fetch_options)
        for command in (*commands, ("switch", "-q", "--detach", "refs/remotes/checked-out")):
            clone.git(*command)
        return clone


@dataclass(frozen=True)
class Event:
    name: str
    ref: str
    payload: dict


def event(name, ref="refs/heads/main", **payload):
    return Event(name, ref, {"repository": {"default_branch": "main", "full_name": REPOSITORY}, **payload})


def read_outputs(text):
    return {name: value for name, _, value in re.findall(r"(?ms)^([\w-]+)<<(\S+)\n(.*?)\n\2$", text)}
