"""Parses and evaluates gettext Plural-Forms rules, which select the plural form for a number."""

import gettext
import io
import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from babel.core import UnknownLocaleError
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.plurals import get_plural

from boardgen.diagnostics.errors import SourceLocation, make_spec_error
from boardgen.model.locale import get_base_language

_RULE_PATTERN = re.compile(r"nplurals\s*=\s*([1-9])\s*;\s*plural\s*=\s*([^;]+);?")
_ENGLISH_RULE = "nplurals=2; plural=(n != 1);"
_SAMPLE_LIMIT = 200
_NO_FORM = "none"  # the msgid, which gettext returns for a missing form


class PluralRule(NamedTuple):
    header_value: str
    form_count: int
    select_form: Callable[[int], int]

    def list_numbers(self, form_index: int) -> list[int]:
        """Return the positive numbers below `_SAMPLE_LIMIT` that select the plural form `form_index`."""
        return [number for number in range(1, _SAMPLE_LIMIT) if self.select_form(number) == form_index]


def get_default_plural_rule(language: str) -> PluralRule:
    try:
        rule = get_plural(get_base_language(language)).plural_forms
    except UnknownLocaleError, ValueError:
        rule = _ENGLISH_RULE
    return parse_plural_rule(rule, SourceLocation(language))


def parse_plural_rule(rule: str, location: SourceLocation) -> PluralRule:
    """Parse the Plural-Forms header value `rule`. Raises SpecError if it is invalid."""
    hint = f'write it like "Plural-Forms: {_ENGLISH_RULE}\\n"'
    match = _RULE_PATTERN.fullmatch(rule)
    if not match:
        raise make_spec_error(location, f"cannot read the Plural-Forms header; {hint}")
    form_count = int(match[1])
    formula = match[2]
    try:
        _compile_formula(form_count, formula)
    except ValueError, SyntaxError:
        raise make_spec_error(location, f"cannot read the formula of the Plural-Forms header; {hint}") from None
    for number in range(_SAMPLE_LIMIT):
        if _evaluate_formula(form_count, formula, number) == _NO_FORM:
            raise make_spec_error(
                location, f"the Plural-Forms formula gives no form from 0 to {form_count - 1} for n = {number}; {hint}"
            )
    return PluralRule(rule, form_count, partial(_select_form, form_count, formula))  # picklable, unlike a closure


def _evaluate_formula(form_count: int, formula: str, number: int) -> str:
    try:
        return _compile_formula(form_count, formula).ngettext(_NO_FORM, _NO_FORM, number)
    except ZeroDivisionError:
        return _NO_FORM


def _select_form(form_count: int, formula: str, number: int) -> int:
    return int(_evaluate_formula(form_count, formula, number).replace(_NO_FORM, "0"))


@cache
def _compile_formula(form_count: int, formula: str) -> gettext.GNUTranslations:
    """Return a catalog whose one message has its indexes as forms, so gettext evaluates `formula`."""
    catalog = Catalog(locale="en")
    catalog.mime_headers = [("Plural-Forms", f"nplurals={form_count}; plural={formula};")]
    catalog.add((_NO_FORM, _NO_FORM), tuple(map(str, range(form_count))))
    mo_buffer = io.BytesIO()
    write_mo(mo_buffer, catalog)
    return gettext.GNUTranslations(io.BytesIO(mo_buffer.getvalue()))
