"""Link each rulebook sentence to a test that verifies the engine against that sentence.

A test decorated with `verify_rulebook_quotes` fails if the rulebook no longer contains a quote, or if the engine's
behavior changes. `test_every_rule_sentence_is_quoted_by_a_test` checks that every sentence has a test.
"""

from functools import wraps
from importlib import import_module

from tests.support.project_files import ROOT
from tests.support.scenarios import get_rulebook_text

_QUOTES = []  # (spec, quote) pairs


def verify_rulebook_quotes(spec, *quotes):
    """Return a decorator that registers `quotes`, and asserts that the rulebook of `spec` contains them."""

    def decorate_test(test):
        _QUOTES.extend((spec, quote) for quote in quotes)

        @wraps(test)
        def run_with_quote_check(*args, **kwargs):
            assert [quote for quote in quotes if quote not in get_rulebook_text(spec)] == []
            test(*args, **kwargs)

        return run_with_quote_check

    return decorate_test


def collect_quotes():
    """Return the (spec, quote) pairs of all rule tests, whichever of them pytest has selected."""
    for path in sorted(ROOT.glob("tests/rulebook/test_*_rules.py")):
        import_module(f"tests.rulebook.{path.stem}")
    return _QUOTES
