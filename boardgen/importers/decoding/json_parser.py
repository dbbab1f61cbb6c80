"""Parses JSON, and reports a syntax error with its line and column."""

import json

from boardgen.diagnostics.errors import SourceLocation, make_spec_error
from boardgen.importers.diagram import MAX_ELEMENTS, make_limit_error, make_nesting_error


def parse_json(text: str, file: str) -> object:
    if text.count(",") > 4 * MAX_ELEMENTS:
        raise make_limit_error(SourceLocation(file), 4 * MAX_ELEMENTS, "JSON values")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        location = SourceLocation(file, error.lineno, error.colno)
        raise make_spec_error(location, f"this JSON is broken ({error.msg}); mend it, or save the file again") from None
    except RecursionError:
        raise make_nesting_error(SourceLocation(file)) from None
    except ValueError:
        raise make_spec_error(SourceLocation(file), "a number has too many digits; save the file again") from None
