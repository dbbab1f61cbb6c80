"""Register and run the checks for each code of a report's messages."""

import inspect
import re
from collections import defaultdict

from boardgen.report.findings.codes import Code, Message

CHECKS = defaultdict(list)


def register_check(*codes):
    """Register a check for `codes`. Its parameters after `case` name the values that it receives."""

    def register(check):
        for code in codes:
            CHECKS[code].append(check)
        return check

    return register


def iter_messages(finding):
    """Yield each message of `finding`, followed by those among its values."""
    if finding.message.code is Code.MISSION_PROBLEM:  # The rest is checked in the mission's own report.
        yield finding.message
        return
    for message in (finding.message, *finding.details):
        yield message
        yield from (value for value in message.values.values() if isinstance(value, Message))


def verify_finding(case, finding):
    """Run each message's checks, which also receive the values of the finding's earlier messages."""
    values = {}
    for message in iter_messages(finding):
        assert set(message.values) == set(re.findall(r"\{(\w+)", message.code.value)), message
        values |= message.values
        for check in CHECKS.get(message.code, ()):
            _, *parameters = inspect.signature(check).parameters
            try:
                check(case, **{name: values[name] for name in parameters})
            except AssertionError as error:
                error.add_note(f"{message.code.name}: {message.sentence}")
                raise
