import pytest

from haive_lint.testing import check_examples
from haive_lint.workspace.plugins import load_registry

RULES = load_registry().rules


@pytest.mark.parametrize("name", RULES)
def test_examples_tell_the_truth(name):
    check_examples(RULES[name])
