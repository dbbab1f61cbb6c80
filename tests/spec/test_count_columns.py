"""Test that a column that resembles `count` is read as the count, rejected as ambiguous, or kept as a stat."""

import json
import re

import pytest

import boardgen
from tests.support.custom_cards import FULL_CARD_BOX, collect_errors, export_shop_pdf
from tests.support.output_readers import read_page_texts
from tests.support.project_files import ROOT

CARD_NAMES = ("Rope", "Lamp", "Chalk", "Key", "Map", "Net")


@pytest.fixture(params=["csv", "inline"])
def write_deck(request, write_file):
    """Return a function that writes a deck with the given columns, as a CSV file or as an inline list."""

    def write_spec(columns, extra_line=""):
        rows = [dict(zip(("name", *columns), row)) for row in zip(CARD_NAMES, *columns.values())]
        source = json.dumps(
            [{key: cell for key, cell in row.items() if cell != ""} for row in rows], ensure_ascii=False
        )
        if request.param == "csv":
            lines = [("name", *columns), *(row.values() for row in rows)]
            source = write_file("\n".join(",".join(map(str, line)) for line in lines), "cards.csv").name
        return write_file(f"print: {{duplex: none}}\ndecks:\n  items:\n    cards: {source}\n    {extra_line}\n")

    return write_spec


def load_counts(spec_path):
    return [card.count for card in boardgen.load(spec_path).custom.decks[0].cards]


def test_duplicates_per_deck_prints_eight_cards(write_file):
    write_file((ROOT / "tests/inputs/cards/count-header.csv").read_bytes(), "cards.csv")
    texts = read_page_texts(export_shop_pdf(write_file("decks: {a: cards.csv}\nprint: {duplex: none}")))
    assert [text.split()[0] for text in texts] == 3 * ["Rope"] + ["Lamp"] + 4 * ["Chalk"]
    assert "Duplicates" not in " ".join(texts)


@pytest.mark.parametrize(
    "header",
    [
        *("Qty.", "# in deck", "Copies per deck", "Cnt", "Q'ty", "Qty/deck", "numCopies", "CardCount"),
        *("Cards in deck", "Amount in deck", "Anzahl", "Quantité", "Кол-во", "Ilość"),
        *("cuont", "Countt", "Quanity", "Copeis", "qyt", "Duplicats"),
    ],
)
def test_unambiguous_header_is_the_count(write_deck, header):
    spec_path = write_deck({header: [3, "", 4]})
    assert (load_counts(spec_path), boardgen.check(spec_path)) == ([3, 1, 4], ())


@pytest.mark.parametrize(
    "header",
    ["No.", "#", "Amt", "Amount", "Ammount", "x", "Frequency", "Cards", "Max copies", "Count (2p)", "Cont", "In deck"],
)
def test_ambiguous_header_error_suggests_two_valid_fixes(write_deck, header):
    columns = {header: [3, "", 4]}
    [(_, _, message)] = collect_errors(write_deck(columns))
    count_line, stat_line = re.findall(r"`(\w+: .*?)`", message)
    assert len(read_page_texts(export_shop_pdf(write_deck(columns, count_line)))) == 8
    stat_spec = write_deck(columns, stat_line)
    rope, _, _ = read_page_texts(export_shop_pdf(stat_spec))
    assert f"{header} 3" in rope
    assert boardgen.check(stat_spec) == ()


@pytest.mark.parametrize(
    "columns",
    [
        *(
            {header: [3, 2, 4]}
            for header in (
                *("Card number", "Card #", "Turn count", "Counter", "Player count", "Number of uses"),
                *("Quality", "Mount", "Coût", "Damage amount", "Times per game", "Anzahl Würfel"),
            )
        ),
        {"No.": [1, 2, 3]},
        {"#": ["007", "012"]},
        {"Number": [14, 3, 27, 8, 41, 19]},
        {"Amount": ["a few", "many"]},
        {"Amount": [1000, 5000]},
        {"x": [3, 2], "y": [1, 5]},
        {"Amount": [3, 2], "count": [1, 1]},
    ],
    ids=str,
)
def test_ordinary_stat_gives_one_copy_and_no_warning(write_deck, columns):
    spec_path = write_deck(columns)
    header, values = next(iter(columns.items()))
    cards = boardgen.load(spec_path).custom.decks[0].cards
    assert [(card.count, dict(card.stats)[header]) for card in cards] == [(1, str(value)) for value in values]
    assert boardgen.check(spec_path) == ()


@pytest.mark.parametrize(
    "extra_line",
    [
        "hide: [amount]",
        f"template: {json.dumps({'boxes': [{'at': FULL_CARD_BOX, 'text': '{amount}'}]})}",
        f"back: {json.dumps({'template': {'boxes': [{'at': FULL_CARD_BOX, 'text': '{amount}'}]}})}",
    ],
)
def test_ambiguous_column_named_in_spec_is_stat(write_deck, extra_line):
    assert load_counts(write_deck({"amount": [3, 2]}, extra_line)) == [1, 1]


def test_stats_key_overrides_a_standard_header(write_deck):
    [text] = read_page_texts(export_shop_pdf(write_deck({"count": [3]}, "stats: count")))
    assert "count 3" in text


def test_suggested_lines_keep_existing_entries(write_deck):
    spec_path = write_deck({"Regel": ["Climb."], "Amt": [3], "Freq": [2]}, "columns: {text: Regel}\n    stats: [Freq]")
    [(_, _, message)] = collect_errors(spec_path)
    assert re.findall(r"`(\w+: .*?)`", message) == ["columns: {text: Regel, count: Amt}", "stats: [Freq, Amt]"]


def test_count_header_may_differ_between_cards(write_deck):
    assert load_counts(write_deck({"count": [2, "", ""], "Qty.": ["", 3, ""], "cuont": ["", "", 4]})) == [2, 3, 4]


def test_possible_typo_beside_count_column_is_error(write_deck):
    [(_, _, message)] = collect_errors(write_deck({"count": [2, ""], "cont": ["", 3]}))
    assert "rename it to 'count'" in message


def test_two_unambiguous_headers_are_an_error(write_deck):
    [(_, _, message)] = collect_errors(write_deck({"Cnt": [2], "# in deck": [3]}))
    assert "'Cnt' or '# in deck'" in message


def test_column_under_both_columns_and_stats_is_an_error(write_deck):
    [(_, _, message)] = collect_errors(write_deck({"Amt": [2]}, "columns: {count: Amt}\n    stats: [Amt]"))
    assert "under both" in message
