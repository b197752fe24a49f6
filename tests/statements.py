"""A statement of each kind, with code that bears it out and changes to that code."""

import json

from stories import REFUND, SHIPPING, TAX


def package(**fields):
    return json.dumps({"name": "shop", **fields})


def servers(**commands):
    return json.dumps({"mcpServers": {name: {"command": command} for name, command in commands.items()}})


def folders(parent, *names):
    return {f"{parent}/{name}/lib.rs": "" for name in names}


def commands(group, *names):
    return "".join(f'@{group}.command("{name}")\ndef run_{at}():\n    pass\n' for at, name in enumerate(names))


CRATES = folders("crates", "api", "db", "mail")
NEW_CRATE = folders("crates", "tax")
STATES = "enum State {{\n    Draft,\n    Paid,\n    Shipped,\n{}}}\n"
PROGRAM = {"pyproject.toml": '[project]\nname = "shop"\n[project.scripts]\nshop = "shop.cli:app"\n'}
CART = "class Cart:\n    def {}(self):\n        return sum(self.lines)\n"
ORDER = "class Order:\n    def total(self):\n        return 1\n"
LONG = "".join(f"step_{number} = prepare({number})\n" for number in range(20))
MONEY = {"money/package.json": package(name="@shop/money", scripts={"test": "jest"}), "money/index.js": ""}
SERVE = {"src/shop/__init__.py": "", "src/shop/serve.py": TAX}
COVERAGE = "[tool.coverage.report]\nfail_under = {}\n"
TREE = "```\ncrates/\n├── api/\n├── db/\n└── mail/\n```"

# What the note says, the code that bears it out, the change that does not, and the finding's rule and subject.
STALE = {
    "bullets": ("- `api`: routes\n- `db`: tables\n- `mail`: post", CRATES, NEW_CRATE, "stale-list crates/"),
    "table": ("| Crate |\n|---|\n| `api` |\n| `db` |\n| `mail` |", CRATES, NEW_CRATE, "stale-list crates/"),
    "tree": (TREE, CRATES, NEW_CRATE, "stale-list crates/"),
    "enum": (
        "A state is `Draft`, `Paid` or `Shipped`.",
        {"state.rs": STATES.format("")},
        {"state.rs": STATES.format("    Refunded,\n")},
        "stale-list State",
    ),
    "exports": (
        "`sums.py` has `calc_tax`, `ship` and `refund`.",
        {"sums.py": "".join(f"def {name}():\n    pass\n" for name in ("calc_tax", "ship", "refund"))},
        {"sums.py": "".join(f"def {name}():\n    pass\n" for name in ("calc_tax", "ship", "refund", "bill"))},
        "stale-list sums.py",
    ),
    "count": ("We keep 3 crates in `crates/`.", CRATES, NEW_CRATE, "stale-fact 3"),
    "count in words": ("There are three crates.", CRATES, NEW_CRATE, "stale-fact three"),
    "dependency's version": (
        "Stack: React 18, with hooks.",
        {"package.json": package(dependencies={"react": "^18.2.0"})},
        {"package.json": package(dependencies={"react": "^19.0.0"})},
        "stale-fact 18",
    ),
    "python": (
        "Needs Python 3.10+.",
        {"pyproject.toml": '[project]\nrequires-python = ">=3.10"\n'},
        {"pyproject.toml": '[project]\nrequires-python = ">=3.12,<4"\n'},
        "stale-fact 3.10",
    ),
    "upper bound": (
        "Needs Python >=3.10, <3.14.",
        {"pyproject.toml": '[project]\nrequires-python = ">=3.10,<3.14"\n'},
        {"pyproject.toml": '[project]\nrequires-python = ">=3.10"\n'},
        "stale-fact 3.14",
    ),
    "toolchain": ("Use Node.js 20.", {".nvmrc": "v20.1.0\n"}, {".nvmrc": "22\n"}, "stale-fact 20"),
    "version in a catalog": (
        "We use Vue 2.",
        {"pnpm-workspace.yaml": "catalog:\n  vue: ^2.7.0\n"},
        {"pnpm-workspace.yaml": "catalog:\n  vue: ^3.5.0\n"},
        "stale-fact 2",
    ),
    "version in mise's config": (
        "Use Java 17.",
        {".mise.toml": '[tools]\njava = "temurin-17"\n'},
        {".mise.toml": '[tools]\njava = ["temurin-21"]\n'},
        "stale-fact 17",
    ),
    "version in a file that pip takes in": (
        "We use Django 4.",
        {"requirements.txt": "-r deps/web.txt\n", "deps/web.txt": "django==4.2\n"},
        {"deps/web.txt": "django==5.1\n"},
        "stale-fact 4",
    ),
    "Go beside its toolchain": (
        "Build with Go 1.22.",
        {"api/go.mod": "go 1.22\n"},
        {"api/go.mod": "go 1.23\ntoolchain go1.25.1\n"},
        "stale-fact 1.22",
    ),
    "task of Deno's": (
        "Run `deno task preview`.",
        {"deno.jsonc": '{"tasks": {"preview": "vite"}} // Ours\n'},
        {"deno.jsonc": "{}\n"},
        "dead-reference preview",
    ),
    "task of mise's": (
        "Run `mise run db:reset`.",
        {"mise.toml": '[tasks."db:reset"]\nrun = "dropdb"\n'},
        {"mise.toml": "[tasks]\n"},
        "dead-reference db:reset",
    ),
    "recipe of a module": (
        "Run `just db::seed`.",
        {"justfile": "mod db\n", "db/mod.just": "seed:\n  psql\n"},
        {"db/mod.just": "\n"},
        "dead-reference db::seed",
    ),
    "task of an included file": (
        "Run `task docs:build`.",
        {"Taskfile.yml": "includes:\n  docs: ci/docs.yml\n", "ci/docs.yml": "tasks:\n  build: mkdocs\n"},
        {"ci/docs.yml": "tasks: {}\n"},
        "dead-reference docs:build",
    ),
    "script of the workspace's root": (
        "Run `cd site && pnpm -w deploy`.",
        {"package.yaml": "scripts:\n  deploy: wrangler\n", "site/package.json": package(scripts={"deploy": "a"})},
        {"package.yaml": "name: shop\n"},
        "dead-reference deploy",
    ),
    "target that a source file stood in for": (
        "Run `cd native && make hello`.",
        {"native/Makefile": "hello:\n\tcc hello.c\n", "native/hello.c": ""},
        {"native/Makefile": "%:\n\t@:\n", "native/hello.c": None},
        "dead-reference hello",
    ),
    "constant": (
        "We send `BATCH_SIZE = 1,000` rows.",
        {"sync.ts": "export const BATCH_SIZE = 1_000;\n"},
        {"sync.ts": "export const BATCH_SIZE = 250;\n"},
        "stale-fact 1,000",
    ),
    "flag": (
        "Run `shop sync --dry-run` first.",
        {**PROGRAM, "shop/cli.py": 'parser.add_argument("--dry-run")\n'},
        {"shop/cli.py": "parser = None\n"},
        "dead-reference --dry-run",
    ),
    "subcommand": (
        "Run `shop reindex` after it.",
        {**PROGRAM, "shop/cli.py": commands("app", "reindex", "serve")},
        {"shop/cli.py": commands("app", "serve")},
        "dead-reference reindex",
    ),
    "subcommand with its own, used twice": (
        "Run `shop cloud sync`, and then `shop cloud sync --all`.",
        {**PROGRAM, "shop/cli.py": commands("app", "cloud", "serve") + commands("cloud_app", "sync")},
        {"shop/cli.py": commands("app", "serve")},
        "dead-reference cloud",
    ),
    "count in a hidden folder": (
        "`.claude/jobs/` has 3 jobs.",
        {f".claude/jobs/{name}.sh": "" for name in "abc"},
        {".claude/jobs/d.sh": ""},
        "stale-fact 3",
    ),
    "constant in a file that takes snapshots": (
        "`MAX_FILES` is 3.",
        {"src/snapshot.py": "MAX_FILES = 3\n"},
        {"src/snapshot.py": "MAX_FILES = 5\n"},
        "stale-fact 3",
    ),
    "number in a string": (
        "`API_VERSION` is 1.0.",
        {"api.py": 'API_VERSION = "1.0"\n'},
        {"api.py": 'API_VERSION = "2.0"\n'},
        "stale-fact 1.0",
    ),
    "heading that a comment repeats": (
        "See [it](guide.md#setup).",
        {"guide.md": "# Guide\n## Setup\n"},
        {"guide.md": "# Guide\n```sh\n# Setup\n```\n"},
        "dead-reference setup",
    ),
    "numbered heading": (
        "See [it](guide.md#step-2).",
        {"guide.md": "## Step\n## Step 2\n"},
        {"guide.md": "## Step\n"},
        "dead-reference step-2",
    ),
    "function that a data file still speaks of": (
        "Call `send_invoice()`.",
        {"mail.py": "def send_invoice():\n    pass\n", "tasks.json": '{"title": "Make send_invoice faster"}\n'},
        {"mail.py": ""},
        "dead-reference send_invoice",
    ),
    "subcommand of another group": (
        "Run `shop reindex` after it.",
        {**PROGRAM, "shop/cli.py": commands("app", "reindex", "serve")},
        {"shop/cli.py": commands("app", "serve") + commands("search_app", "reindex")},
        "dead-reference reindex",
    ),
    "config key": (
        "Set `retry_limit` to taste.",
        {"net.py": 'limit = settings["retry_limit"]\n'},
        {"net.py": "limit = 3\n"},
        "dead-reference retry_limit",
    ),
    "config key with its value": (
        "Set `retry_limit = 3`.",
        {"net.py": 'limit = settings["retry_limit"]\n'},
        {"net.py": "limit = 3\n"},
        "dead-reference retry_limit",
    ),
    "config key in a block": (
        "```yaml\nnet:\n  retry_limit: 3\n```",
        {"net.py": 'limit = settings["retry_limit"]\n'},
        {"net.py": "limit = 3\n"},
        "dead-reference retry_limit",
    ),
    "tool of two words": (
        "Run `docker compose up`.",
        {"compose.yaml": "services: {}\n"},
        {"compose.yaml": None},
        "dead-reference docker compose",
    ),
    "workspace package": (
        "Import it from `@shop/money`.",
        MONEY,
        {"money/package.json": None},
        "dead-reference @shop/money",
    ),
    "package that a command selects, with its script": (
        "Run `pnpm --filter @shop/money test`.",
        MONEY,
        {"money/package.json": None},
        "dead-reference @shop/money",
    ),
    "crate": (
        "Run `cargo test -p ledger`.",
        {"Cargo.toml": "[workspace]\n", "ledger/Cargo.toml": '[package]\nname = "ledger"\n'},
        {"ledger/Cargo.toml": None},
        "dead-reference ledger",
    ),
    "own version": (
        "**Current version:** 3.5.0",
        {"VERSION": "3.5.0\n", "site/package.json": package(name="site", version="3.5.0")},
        {"VERSION": "3.6.0\n"},
        "stale-fact 3.5.0",
    ),
    "own version, by name": (
        "This is till v3.5.",
        {"till/package.json": package(name="till", version="3.5.1")},
        {"till/package.json": package(name="till", version="3.6.0")},
        "stale-fact 3.5",
    ),
    "version of a scope": (
        "Stack: Remix 2.17.4.",
        {"web/package.json": package(dependencies={"@remix-run/node": "2.17.4", "@remix-run/router": "1.0.0"})},
        {"web/package.json": package(dependencies={"@remix-run/node": "2.18.0", "@remix-run/router": "1.0.0"})},
        "stale-fact 2.17.4",
    ),
    "setting": (
        "`pyproject.toml` sets `fail_under = 92`.",
        {"pyproject.toml": COVERAGE.format(92)},
        {"pyproject.toml": COVERAGE.format(85)},
        "stale-fact 92",
    ),
    "MCP server": (
        "Ask `mcp__stock__list` first.",
        {".mcp.json": servers(stock="stockd", mail="maild")},
        {".mcp.json": servers(mail="maild")},
        "dead-reference stock",
    ),
    "link to the repository's own address": (
        "See [the rates](https://example.com/acme/shop/blob/main/src/rates.py#L2).",
        {"go.mod": "module example.com/acme/shop\n", "src/rates.py": TAX},
        {"src/rates.py": None},
        "broken-link src/rates.py",
    ),
    "bare name in a table": (
        "| Module | Does |\n|---|---|\n| log_cmd.rs | Logs |",
        {"src/cmds/log_cmd.rs": ""},
        {"src/cmds/log_cmd.rs": None},
        "dead-reference log_cmd.rs",
    ),
    "Python module": ("Run `python -m shop.serve`.", SERVE, {"src/shop/serve.py": None}, "dead-reference shop.serve"),
    "Cargo target": (
        "Run `cargo run --example demo`.",
        {"examples/demo.rs": ""},
        {"examples/demo.rs": None},
        "dead-reference demo",
    ),
    "dependency": (
        "We fetch with **Axios**.",
        {"package.json": package(dependencies={"axios": "1"})},
        {"package.json": package()},
        "dead-reference Axios",
    ),
    "dependency in a comment": (
        "```\nnpm test  # needs happy-dom\n```",
        {"package.json": package(dependencies={"happy-dom": "1"})},
        {"package.json": package()},
        "dead-reference happy-dom",
    ),
    "Go module": (
        "Routes use `chi`.",
        {"go.mod": "go 1.24\nrequire (\n\texample.com/web/chi/v5 v5.0.1\n)\n"},
        {"go.mod": "go 1.24\n"},
        "dead-reference chi",
    ),
    "console script": (
        "Run `shop --help`.",
        PROGRAM,
        {"pyproject.toml": '[project]\nname = "store"\n'},
        "dead-reference shop",
    ),
    "tool, once": (
        "Run `npx jest`, or `npx jest -u`.",
        {"package.json": package(devDependencies={"jest": "29"})},
        {"package.json": package(devDependencies={"vitest": "3"})},
        "dead-reference jest",
    ),
    "package manager, once": (
        "```sh\nyarn install\nyarn add left-pad\n```",
        {"yarn.lock": ""},
        {"yarn.lock": None, "pnpm-lock.yaml": ""},
        "dead-reference yarn",
    ),
    "tool whose file is left only in copied code": (
        "First run `git submodule update`.",
        {".gitmodules": "", "kits/review/.gitmodules": ""},
        {".gitmodules": None},
        "dead-reference git submodule",
    ),
    "name that lingers in a fixture": (
        "Round with `calc_tax()`.",
        {"tax.py": TAX, "tests/fixtures/trace.json": '{"called": "calc_tax"}'},
        {"tax.py": "RATE = 1\n"},
        "dead-reference calc_tax",
    ),
    "name that lingers in a docstring": (
        "Round with `calc_tax()`.",
        {"tax.py": TAX},
        {"tax.py": 'def levy():\n    """Unlike calc_tax, it does not round."""\n'},
        "dead-reference calc_tax",
    ),
    "name that left its type": (
        "Ask `Cart.total` for the sum.",
        {"cart.py": CART.format("total"), "order.py": ORDER},
        {"cart.py": "class Cart:\n    lines = ()\n"},
        "dead-reference total",
    ),
    "name that left its file": (
        "See `calc_tax()` in `tax.py`.",
        {"tax.py": TAX + REFUND, "sums.py": SHIPPING},
        {"tax.py": REFUND, "sums.py": SHIPPING + TAX},
        "dead-reference calc_tax",
    ),
    "name in a block": (
        "```python\nmy_total = calc_tax(my_order)\n```",
        {"tax.py": TAX},
        {"tax.py": "RATE = 1\n"},
        "dead-reference calc_tax",
    ),
    "path in a block's comment": (
        "```python\n# as in src/tax.py\nround(1)\n```",
        {"src/tax.py": TAX},
        {"src/tax.py": None},
        "dead-reference src/tax.py",
    ),
    "heading": (
        "See [the steps](guide.md#going-live).",
        {"guide.md": "# Going live\n"},
        {"guide.md": "# Backups\n"},
        "dead-reference going-live",
    ),
    "line": ("See `tax.py:1`.", {"tax.py": TAX}, {"tax.py": LONG + TAX}, "dead-reference tax.py:1"),
}

# The same, for changes that leave the statement as true as it was.
STILL_TRUE = {
    "a package that became a dependency": (
        "Import it from `@shop/money`.",
        MONEY,
        {"money/package.json": None, "package.json": package(dependencies={"@shop/money": "1"})},
    ),
    "a package that pnpm still finds without its scope": (
        "Run `pnpm --filter money test`.",
        MONEY,
        {"money/package.json": MONEY["money/package.json"].replace("@shop", "@till")},
    ),
    "a release that is named for what it did": (
        "Carts came in version 3.5.0, and need shop 3.5.0+.",
        {"package.json": package(version="3.5.0")},
        {"package.json": package(version="3.6.0")},
    ),
    "a setting that is now worked out": (
        "`compose.yaml` has `port: 80`.",
        {"compose.yaml": "port: 80\n"},
        {"compose.yaml": "port: ${PORT:-80}\n"},
    ),
    "a lock file that is now ignored": (
        "Run `npm install` first.",
        {"package.json": "{}", "package-lock.json": "{}"},
        {"package-lock.json": None, ".gitignore": "package-lock.json\n", "bun.lock": "{}"},
    ),
    "a server of the user's own": ("Ask `mcp__maps__find`.", {".mcp.json": servers(stock="a")}, {".mcp.json": None}),
    "a link to another repository, a tag or a branch": (
        "See https://example.com/acme/till/blob/main/a.py, https://example.com/acme/shop/blob/v1.0/a.py and "
        "https://example.com/acme/shop/blob/stable/a.py.",
        {"go.mod": "module example.com/acme/shop\n", "a.py": TAX},
        {"a.py": None},
    ),
    "a module that became a package": (
        "Run `python -m shop.serve`.",
        SERVE,
        {"src/shop/serve.py": None, "src/shop/serve/__main__.py": TAX},
    ),
    "an installed module with a file's name": (
        "Run `python -m build`.",
        {"tools/build.py": TAX},
        {"tools/build.py": None},
    ),
    "a sample": ("The crates are `api`, `db` and `mail`.", {**CRATES, **folders("crates", "auth")}, NEW_CRATE),
    "a list that says it is a sample": ("Key crates:\n\n- `api`\n- `db`\n- `mail`", CRATES, NEW_CRATE),
    "a list that is whole by chance": ("Start `api`, `db` and `mail` by hand.", CRATES, NEW_CRATE),
    "a new test": (TREE, CRATES, {"crates/tests/a.rs": ""}),
    "a count that never agreed": ("There are 7 crates.", CRATES, NEW_CRATE),
    "a small number of something else": ("It builds 3 crates at a time.", CRATES, NEW_CRATE),
    "a patch release": ("We use Go 1.24.", {"go.mod": "go 1.24.1\n"}, {"go.mod": "go 1.24.9\n"}),
    "two versions": (
        "It runs on React 18/19.",
        {"package.json": package(dependencies={"react": "^18.2.0"})},
        {"package.json": package(dependencies={"react": "^19.0.0"})},
    ),
    "what a version does": (
        "Go 1.24 drops it, and since Go 1.24 we do.",
        {"go.mod": "go 1.24\n"},
        {"go.mod": "go 1.25\n"},
    ),
    "another program's flag": ("Run `rsync --dry-run a b`.", {"up.sh": 'rsync "--dry-run"\n'}, {"up.sh": "scp\n"}),
    "a command whose variant loses its comment": (
        "Run `shop reindex`.",
        {**PROGRAM, "src/cli.rs": "enum Command {\n    /// Reads it all again\n    Reindex,\n}\n"},
        {"src/cli.rs": "enum Command {\n    #[command(\n        hide = true\n    )]\n    Reindex,\n}\n"},
    ),
    "a command that is now told apart by hand": (
        "Run `shop reindex`.",
        {**PROGRAM, "shop/cli.py": commands("app", "reindex")},
        {"shop/cli.py": "if sys.argv[1] == 'reindex':\n    run()\n"},
    ),
    "an argument in quotes": (
        'Run `shop serve "reindex"`.',
        {**PROGRAM, "shop/cli.py": commands("app", "reindex", "serve")},
        {"shop/cli.py": commands("app", "serve")},
    ),
    "a number spelt another way": (
        "`MAX_SHARE` is 0.50.",
        {"a.py": "MAX_SHARE = 0.50\n"},
        {"a.py": "MAX_SHARE = 0.5\n"},
    ),
    "a heading written another way": (
        "See [it](guide.md#setup-now) and [this](guide.md#usage-1).",
        {"guide.md": "## Setup now\n## Usage\n## Usage\n"},
        {"guide.md": "Setup _now_\n---\n## Usage\n## Usage\n"},
    ),
    "a dependency that went to requirements.txt": (
        "We use **flask**. Run `pytest -q`.",
        {"pyproject.toml": '[project]\ndependencies = ["flask", "pytest"]\n'},
        {"pyproject.toml": "[project]\n", "requirements.txt": "flask>=3\npytest  # tests\n"},
    ),
    "an option that went to CMake": (
        "Set `USE_FAST_MATH`.",
        {"build.py": "USE_FAST_MATH = True\n"},
        {"build.py": "", "CMakeLists.txt": "option(USE_FAST_MATH)\n"},
    ),
    "a variable that became a field of the settings": (
        "Set `DATABASE_URL`.",
        {"db.py": 'url = os.getenv("DATABASE_URL")\n'},
        {"db.py": "class Settings(BaseSettings):\n    database_url: str\n"},
    ),
    "a tool that a data file now declares": (
        "Call `send_invoice()`.",
        {"mail.py": "def send_invoice():\n    pass\n"},
        {"mail.py": "", "tools.json": '[{"name": "send_invoice"}]\n'},
    ),
    "a choice of package managers": (
        "Run `yarn install` or `pnpm install`.",
        {"yarn.lock": ""},
        {"yarn.lock": None, "pnpm-lock.yaml": ""},
    ),
    "a method that went to a base": (
        "Ask `Cart.total`.",
        {"cart.py": CART.format("total")},
        {"cart.py": "class Cart(Order):\n    pass\n", "order.py": ORDER},
    ),
    "a block's own name": ("```python\ndef calc_tax():\n    pass\n```", {"tax.py": TAX}, {"tax.py": None}),
    "a line that slipped": ("See `tax.py:1`.", {"tax.py": TAX}, {"tax.py": f"import math\n\n{TAX}"}),
    "a library's name": ("It throws `TypeError`.", {"a.js": "// `TypeError`\nnew TypeError()\n"}, {"a.js": ""}),
}
