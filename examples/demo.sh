#!/bin/sh
# A small project in which code moves, the commit is stopped, and the fix repairs the notes.
set -eu
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cd "$project"

export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_PAGER=cat
export GIT_AUTHOR_NAME=Demo GIT_AUTHOR_EMAIL=demo@example.com
export GIT_COMMITTER_NAME=Demo GIT_COMMITTER_EMAIL=demo@example.com
today=$(date -u +%Y-%m-%d)

say() { printf '\n# %s\n' "$*"; }
show() { printf '$ %s\n' "$*"; "$@"; }
fails() { if show "$@"; then echo "That should have failed." >&2; exit 1; fi; }

mkdir -p src/billing .ai/memories/team
cat > src/billing/tax.ts <<'END'
export function calcTax(lines: Line[], rate: number): number {
  const net = lines.reduce((sum, line) => sum + line.cents, 0);
  return Math.round(net * rate);
}
END
cat > src/billing/invoice.ts <<'END'
export function invoiceNumber(year: number, serial: number): string {
  return `${year}-${String(serial).padStart(6, "0")}`;
}
END
cat > AGENTS.md <<'END'
# Billing service

Invoice numbers are made in `src/billing/invoice.ts` and must never be reused.
END
cat > ".ai/memories/team/$today-gotcha-tax-rounding.md" <<END
---
id: $today-gotcha-tax-rounding
scope: team
type: gotcha
status: validated
anchor:
  paths:
    - src/billing/tax.ts
  symbols:
    - calcTax
created_at: $today
---
# Round tax once, on the total

Rounding each line drifts by a cent or two, and the tax office rejects the invoice.
END
git init -q -b main
git add -A
git commit -q -m "Add billing"

say "A project with two notes for its agents. Both are true."
show haive-lint install
show haive-lint check

say "Someone moves a file and renames a function. Neither note is in the diff."
mkdir src/invoices
show git mv src/billing/invoice.ts src/invoices/number.ts
show sed -i.orig s/calcTax/computeTax/ src/billing/tax.ts
rm src/billing/tax.ts.orig
fails git commit -q -am "Tidy billing names"

say "The fix follows the code."
show haive-lint check --fix
show git diff --unified=0 -- .ai AGENTS.md

say "Now the commit goes through."
show git commit -q -am "Tidy billing names"
