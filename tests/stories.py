"""Notes and code for the tests of following."""

import json

from haive_lint.formats.haive.samples import memory, memory_path

NOTE = memory_path()
LATER = "2026-03-05T12:00:00Z"
TAX = """def calc_tax(net, rate):
    gross = net * (1 + rate)
    rounded = round(gross - net, 2)
    return max(rounded, MINIMUM_TAX)
"""
SHIPPING = """def ship(order, carrier):
    label = carrier.print_label(order.address)
    order.events.append(("shipped", label.code))
    return label
"""
REFUND = """def refund(payment, reason):
    if payment.settled:
        ledger.reverse(payment.id, note=reason)
    mailer.send(payment.customer, template="refund")
"""


def note(paths, symbols=(), commit=None, header="", **options):
    lines = ["anchor:", f"  paths: {json.dumps(paths)}", f"  symbols: {json.dumps(symbols)}"]
    return memory("\n".join([*lines, *[f"  commit: '{commit}'"] * bool(commit), *header.splitlines()]), **options)


def anchor_of(repo, path=NOTE):
    fields = dict(line.strip().partition(": ")[::2] for line in repo.read(path).splitlines())
    return json.loads(fields["paths"]), json.loads(fields["symbols"])


def check(repo, *arguments):
    return repo.check("--select", "anchor-path,anchor-symbol,anchor-drift,stale-status", *arguments)


def only_finding(repo, *arguments):
    [finding] = check(repo, *arguments).findings
    return finding


def suggested(finding):
    return [suggestion["value"] for suggestion in finding["suggestions"]]


def fixed(repo, *arguments):
    check(repo, "--fix", *arguments)
    return anchor_of(repo)
