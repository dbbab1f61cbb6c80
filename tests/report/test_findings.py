"""Verify the values of every message in a playtest report against the engine, on sample maps."""

import pytest

import boardgen
from boardgen.report.findings.codes import Code
from boardgen.report.findings.formatting import LabeledNode, expand_template
from tests.report.findings import (  # noqa: F401 (each module registers its checks)
    advice_checks,
    automa_queue_checks,
    difficulty_checks,
    incomplete_search_checks,
    route_checks,
    solution_metric_checks,
    verdict_checks,
    visibility_checks,
)
from tests.report.findings.playtest_runner import build_cases, run_playtest
from tests.report.findings.proof_reason_checks import CLAUSE_CHECKS, match_clauses
from tests.report.findings.registry import CHECKS, iter_messages, verify_finding
from tests.report.findings.samples import SAMPLES
from tests.report.findings.spec_generators import DULL_SPEC
from tests.support.project_files import BANK_PATH


@pytest.mark.slow
@pytest.mark.parametrize(("make_spec", "arguments", "options", "expected_checks"), SAMPLES)
def test_findings_agree_with_engine(write_file, make_spec, arguments, options, expected_checks):
    executed_checks = set()
    for case in build_cases(make_spec(*arguments), write_file, **options):
        assert case.report["findings"] == [
            {"level": finding.severity, "code": finding.message.code.slug, "text": finding.text}
            for finding in case.findings
        ]
        for finding in case.findings:
            verify_finding(case, finding)
            executed_checks.update(message.code.slug for message in iter_messages(finding))
            if reason := finding.message.values.get("reason"):
                executed_checks.update(check.__name__ for check, _ in match_clauses(reason))
    assert expected_checks <= executed_checks


def test_every_code_has_a_check():
    assert set(CHECKS) == set(Code)


def test_samples_cover_every_check():
    names = {code.slug for code in Code} | {check.__name__ for check in CLAUSE_CHECKS.values()}
    assert {name for sample in SAMPLES for name in sample.values[-1]} == names


@pytest.mark.parametrize(
    ("template", "value", "expected"),
    [
        ("{value:#round}", 1, "1 round"),
        ("{value:#catch/catches}", 2, "2 catches"),
        ("{value:or}", list("ABCD"), "A, B, C or D"),
        ("{value:and 2}", list("ABCD"), "A, B and 2 more"),
        ("{value:?at least {value:#step}|no step}", 2, "at least 2 steps"),
        ("{value:?at least {value:#step}|no step}", 0, "no step"),
        ("{value:?only {value}|none}", "{a}|b", "only {a}|b"),
        ("{value:?yes}", False, ""),
        ("{value:percent}", 0.9999, "99.9%"),
        ("{value:pairs}", [(1, 2), (2, 3)], "1 and 2; 2 and 3"),
        ("{value:,}", 3000, "3,000"),
        ("{value:capitalized}", Code.PAR.bind(par=4), "Par is 4"),
    ],
)
def test_template_formats_value(template, value, expected):
    assert expand_template(template, {"value": value}) == expected


def test_node_is_printed_with_its_label(write_file):
    game = boardgen.load(write_file("nodes: {A: {label: Hall}, B: }\npaths: [[A, B]]"))
    message = Code.UNUSED_NODES.bind(nodes=[LabeledNode(name, game) for name in "AB"])
    assert (message.values["nodes"], message.sentence) == (["A", "B"], "None of them goes to A (Hall) or B.")


@pytest.mark.slow
def test_dull_verdict_applies_to_corridor_but_not_bank(write_file, tmp_path):
    corridor_result, ((_, (verdict, *_)),) = run_playtest(write_file(DULL_SPEC), tmp_path, with_advice=True)
    assert (verdict.message.code, verdict.details[0].code) == (Code.DULL, Code.NEXT_ADD_ROUTE)
    assert corridor_result.summary[0].startswith("This mission can be won, but it is dull: there is only one route")
    bank_result, _ = run_playtest(BANK_PATH, tmp_path, games=10)
    assert [result.facts["interest"]["dull"] for result in (corridor_result, bank_result)] == [True, False]
    rounds_without = {part["name"]: part["rounds_without"] for part in bank_result.facts["interest"]["parts"]}
    parts = ("the brass key's lock", "the speed of red", "the fuse")
    assert [rounds_without[part] for part in parts] == [22, 37, None]
