import pytest

from haive_lint.engine.plugins import load_registry
from haive_lint.testing import check_examples

RULES = load_registry().rules


@pytest.mark.parametrize("name", RULES)
def test_examples_tell_the_truth(name):
    check_examples(RULES[name])
