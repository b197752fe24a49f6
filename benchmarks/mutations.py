"""Halve each threshold that makes a fix safe, and show that the tests then fail."""

import subprocess
import sys

from haive_lint.tracking.thresholds import THRESHOLDS

TESTS = "tests/tracking/test_thresholds.py"
RUN = """
import sys, pytest
from msgspec.structs import force_setattr
from haive_lint.tracking.thresholds import THRESHOLDS
force_setattr(THRESHOLDS, sys.argv[1], getattr(THRESHOLDS, sys.argv[1]) / 2)
sys.exit(pytest.main(["-xq", sys.argv[2]]))
"""


def main() -> int:
    names = sys.argv[1:] or [name for name in THRESHOLDS.__struct_fields__ if name.startswith(("sure_", "clear_"))]
    survivors = 0
    for name in names:
        run = subprocess.run([sys.executable, "-c", RUN, name, TESTS], capture_output=True, text=True, check=False)
        failed = [line.split("::")[1].split(" - ")[0] for line in run.stdout.splitlines() if line.startswith("FAILED")]
        print(f"{name}: {failed[0] if failed else 'SURVIVES'}", flush=True)
        survivors += 0 if failed else 1
    return survivors


if __name__ == "__main__":
    sys.exit(main())
