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
        self.comments, self.issues, self.faults = [], [], []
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
        number = len(posts) + 1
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
        if len(body.get("body", "")) > 65_536:
            return 422, {"message": "Validation Failed", "errors": [{"message": "Body is too long"}]}
        match method, path.removeprefix(f"/api/v3/repos/{REPOSITORY}/").split("/"):
            case "GET", ["issues", number, "comments"]:
                return 200, [each for each in self.comments if each["on"] == int(number)]
            case "POST", ["issues", number, "comments"]:
                return 201, self.add(self.comments, on=int(number), **body)
            case "PATCH", ["issues", "comments", number]:
                return self._edit(self.comments[int(number) - 1], body)
            case "GET", [("issues" | "pulls") as kind]:
                return 200, [each for each in getattr(self, kind)[::-1] if _passes(each, query)]
            case "POST", ["issues"]:
                return 201, self.add(self.issues, **body)
            case "POST", ["pulls"]:
                return 201, self.add(self.issues, pull_request={"url": "here"}, **body)
            case "PATCH", ["issues" | "pulls", number]:
                return self._edit(self.issues[int(number) - 1], body)
        return 404, {"message": "Not Found"}

    def _edit(self, post, body):
        post.update(body)
        return 200, post


def _passes(issue, query):
    facts = {"state": issue["state"], "creator": issue["user"]["login"], "head": f"example:{issue.get('head')}"}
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

    do_GET = do_POST = do_PATCH = _serve

    def _reply(self, status, answer, headers=None):
        content = json.dumps(answer).encode()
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
        self._checkouts = 0

    def on_branch(self, name, files):
        self.repo.git("switch", "-q", *(() if self.repo.git("branch", "--list", name) else ("-c",)), name)
        commit = self.repo.commit(files)
        self.repo.git("switch", "-q", "main")
        return commit

    def pull_request(self, branch="topic"):
        head, base = (self.repo.git("rev-parse", name) for name in (branch, "main"))
        self.repo.git("switch", "-q", "--detach", "main")
        self.repo.git("merge", "-q", "--no-ff", "-m", "Test merge", branch)
        self.repo.git("update-ref", "refs/pull/7/merge", "HEAD")
        self.repo.git("switch", "-q", "main")
        sides = {"head": {"sha": head, "ref": branch}, "base": {"sha": base, "ref": "main"}}
        return event("pull_request", "refs/pull/7/merge", action="synchronize", pull_request={"number": 7, **sides})

    def push(self, branch, before, **more):
        after = self.repo.git("rev-parse", branch)
        return event("push", f"refs/heads/{branch}", before=before, after=after, **more)

    def checkout(self, ref, *fetch_options):
        """What a default actions/checkout leaves: one commit, no tags and no other branch."""
        self._checkouts += 1
        clone = Repo.create(self.repo.root.parent / f"checkout-{self._checkouts}")
        clone.git("remote", "add", "origin", self.repo.root.as_uri())
        clone.git(
            "fetch", "-q", "--no-tags", *(fetch_options or ["--depth=1"]), "origin", f"{ref}:refs/remotes/checked-out"
        )
        clone.git("switch", "-q", "--detach", "FETCH_HEAD")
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
