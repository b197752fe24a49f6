"""Real git repositories and the real command, for every test."""

import io
import json
import os
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from haive_lint.cli.main import main
from haive_lint.repo.scratch import write_files

PROJECT = Path(__file__).parent.parent
NOW = "2026-03-10"


@dataclass(frozen=True)
class Run:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def findings(self):
        return self.json["findings"]

    @property
    def alarms(self):
        """The errors and the warnings."""
        return [finding for finding in self.findings if finding["severity"] != "notice"]

    @property
    def rules(self):
        return [finding["rule"] for finding in self.findings]

    @property
    def text(self):
        return self.out + self.err


class Repo:
    def __init__(self, root):
        self.root = Path(root)

    @classmethod
    def create(cls, root, *init_options):
        root.mkdir(parents=True)
        repo = cls(root)
        repo.git("init", "-q", "-b", "main", *init_options)
        return repo

    def write(self, files):
        """Paths to text, bytes, or None to delete."""
        write_files(self.root, files)

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def git(self, *arguments, env=None):
        run = self.spawn("git", *arguments, env=env)
        assert run.code == 0, run.text
        return run.out.strip()

    def move(self, source, target):
        (self.root / target).parent.mkdir(parents=True, exist_ok=True)
        self.git("mv", source, target)

    def commit(self, files=None, message="Change", date="2026-03-02T12:00:00Z"):
        """Write the files, commit everything past any hook, and give the commit's id."""
        self.write(files or {})
        self.git("add", "-A")
        dates = {"GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date}
        self.git(
            "-c", "maintenance.auto=false", "commit", "-q", "--allow-empty", "--no-verify", "-m", message, env=dates
        )
        return self.git("rev-parse", "HEAD")

    def lint(self, command, *arguments):
        """Run the command in this process, on a fixed day unless `--now` is given."""
        out, err = io.StringIO(), io.StringIO()
        with chdir(self.root), redirect_stdout(out), redirect_stderr(err):
            try:
                code = main([command, "--now", NOW, *map(str, arguments)])
            except SystemExit as stop:
                code = stop.code
        assert code != 3, err.getvalue()
        return Run(code, out.getvalue(), err.getvalue())

    def check(self, *arguments):
        return self.lint("check", "--format", "json", *arguments)

    def spawn(self, *command, env=None, stdin=""):
        """Run any program as a process of its own. This environment's scripts are first on the PATH."""
        path = os.pathsep.join((os.path.dirname(sys.executable), os.environ["PATH"]))
        done = subprocess.run(
            list(map(str, command)),
            cwd=self.root,
            env={**os.environ, "PATH": path, **(env or {})},
            input=stdin.encode(),
            capture_output=True,
            check=False,
        )
        return Run(done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"))
