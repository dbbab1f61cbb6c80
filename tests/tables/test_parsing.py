"""Tests for reading card tables from CSV files and workbooks in real-world formats."""

import datetime
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardgen
from tests.support.workbooks import make_workbook

CSV_TEXT = 'name,text,count,cost\nCafé,"Draw 2, then rest.",2,3\nRope,Cross a pit’s edge.,1,1.5\nRope,Another,3,\n'
ROWS = [
    ["name", "text", "count", "cost"],
    ["Café", "Draw 2, then rest.", 2.0, 3.0],
    ["Rope", "Cross a pit’s edge.", 1, 1.5],
    ["Rope", "Another", 3, None],
]
EXPECTED_CARDS = [
    ("Café", "Draw 2, then rest.", 2, ["3"]),
    ("Rope", "Cross a pit’s edge.", 1, ["1.5"]),
    ("Rope", "Another", 3, []),
]
SHORT_NAMES = ["à", "€3", "Øl", "½", "×2", "Épée", "…", "A", "1", "Größe"]
TSV_TEXT = CSV_TEXT.replace(",", "\t").replace("2\t then", "2, then")


@pytest.fixture
def read_cards(write_file):
    def load_table(table, **deck_keys):
        write_file(table, "cards.dat")
        (loaded_deck,) = boardgen.load(
            write_file({"decks": {"items": {"cards": "cards.dat", **deck_keys}}})
        ).custom.decks
        return [(card.name, card.text, card.count, [value for _, value in card.stats]) for card in loaded_deck.cards]

    return load_table


TABLE_VARIANTS = {
    "plain": CSV_TEXT,
    "bom and crlf": "\ufeff" + CSV_TEXT.replace("\n", "\r\n"),
    "old mac line ends": CSV_TEXT.replace("\n", "\r"),
    "windows-1252": CSV_TEXT.encode("cp1252"),
    "utf-16 tabs": TSV_TEXT.encode("utf-16"),
    "semicolons": TSV_TEXT.replace("\t", ";").replace('"', ""),
    "sep line": "sep=|\n" + TSV_TEXT.replace("\t", "|"),
    "title above": "Title\nMy cards, second draft,,\n,,,\n" + CSV_TEXT,
    "empty rows": CSV_TEXT.replace("\n", "\n\n,,,\n"),
    "other headers": CSV_TEXT.replace("name,text,count", " Title ,DESCRIPTION,@count"),
    "decimal counts": CSV_TEXT.replace(",2,3", ",2.0,3.0"),
    "spaces": CSV_TEXT.replace(',"', ', "').replace("\n", " \n"),
    "repeated header": CSV_TEXT + "name,text,count,cost\n",
    "row numbers": "".join(f"{index or ''},{line}\n" for index, line in enumerate(CSV_TEXT.splitlines())),
    "xlsx": make_workbook(first=ROWS, second=[["name"], ["Other"]]),
    "xlsx with a title and a margin": make_workbook(first=[["Cards"], [], *([None, *row] for row in ROWS)]),
}


@pytest.mark.parametrize("variant", TABLE_VARIANTS)
def test_every_table_variant_gives_same_cards(read_cards, variant):
    assert read_cards(TABLE_VARIANTS[variant]) == EXPECTED_CARDS


@pytest.mark.parametrize(
    "header", ["count", "qty", "Quantity", "COPIES", "@count", "Duplicates", "item-count", "Number of copies"]
)
def test_common_count_headers_are_recognized(read_cards, header):
    assert read_cards(f"{header},name\n4,Rope\n,Hook\n0,Unused") == [("Rope", "", 4, []), ("Hook", "", 1, [])]


def test_sheet_columns_and_hide_keys_are_applied(read_cards):
    table = make_workbook(notes=[["nothing"]], Karten=[["Karte", "Regel", "Anzahl", "cost", "notes"], *ROWS[1:]])
    columns = {"name": "karte", "text": "Regel", "Anzahl": "count"}
    assert read_cards(table, sheet="karten", columns=columns, hide="notes") == EXPECTED_CARDS


def test_inline_card_list_is_read_like_table(write_file):
    text = "decks:\n  items:\n    cards:\n      - Rope\n      - {Title: no, qty: 2, text: '010'}"
    cards = boardgen.load(write_file(text)).custom.decks[0].cards
    assert [(card.name, card.text, card.count) for card in cards] == [("Rope", "", 1), ("no", "010", 2)]


@pytest.mark.parametrize(
    ("table", "line", "column", "expected_text"),
    [
        ("name,count\nA,1\nB,two", 3, 2, "row 3, column 'count': the count of 'B' is 'two'"),
        ("name,count\nA,1.5", 2, 2, "'1.5'"),
        ("name;count\nA;1.000", 2, 2, "'1.000'"),
        ("name,count\nA,-1", 2, 2, "'-1'"),
        ('name,count\n"two\nlines",1\nB,x', 4, 2, "row 4, column 'count'"),
        ("name,text\n,lost", 1, 1, "no row under this header names a card"),
        ("name,text\nA,1\n#REF!,2", 3, 1, "spreadsheet error"),
        ("image,count\na.png,1\n,2", 3, 1, "give the card a picture"),
        ("Name,Qty,,Text\nRope, long,2,,Cross a pit.", 2, 3, "has no header"),
        ("name,text,cost\nRope,Cut, then run,", 2, 1, "a comma cuts a text"),
        ("name,text,\nRope,Cut, then run", 2, 3, "has no header"),
        ("name,text,\nRope,Cut, then run,", 2, 3, "has no header"),
        ('name,text\nA,"one" and "two\nB,shut', 2, 1, "not closed"),
        ("name,title\nA,B", 1, 2, "both 'name' and 'title' could be the name"),
        ("name,count,qty\nA,1,2", 1, 3, "could be the count"),
        ("name,count,Count\nA,1,2", 1, 3, "columns 2 and 3 are both"),
        ("Karte,Regel\nA,B", 1, 1, "`columns: {name: Karte}`"),
        ("name,text\nA,one, two", 2, 3, "has no header"),
        ('name,text\nA,"open\nB,shut', 2, 1, "not closed"),
        ("name\nŁódź\n".encode() + b"caf\xe9", 3, 4, "encoding"),
        ("name,cost\nA,#REF!", 2, 2, "spreadsheet error"),
        ("name,count\nA,5001", 2, 1, "limit of 5,000"),
        (make_workbook(s=[["name", "count"], ["A", "=1+1"]]), 2, 2, "the formula =1+1, with no saved result"),
        (make_workbook(s=[["name", "cost"], ["A", "#REF!"]]), 2, 2, "spreadsheet error"),
        (make_workbook(s=[["name", "cost"], ["A", datetime.date(2020, 1, 2)]]), 2, 2, "is a date"),
    ],
    ids=lambda value: value if isinstance(value, int) else str(value)[:24],
)
def test_ambiguous_table_is_rejected_at_its_row_and_column(read_cards, table, line, column, expected_text):
    with pytest.raises(boardgen.SpecError) as error:
        read_cards(table)
    (problem,) = error.value.problems
    assert (problem.file.endswith("cards.dat"), problem.line, problem.column) == (True, line, column)
    assert expected_text in problem.message


@pytest.mark.parametrize(
    ("table", "deck_keys", "expected_text"),
    [
        (b"PK\x03\x04 damaged", {}, "cannot read"),
        (make_workbook(s=ROWS), {"sheet": "t"}, "has no sheet 't'; it has s"),
        (make_workbook(s=[{"A": "name"}, *[[]] * 200, {"XFD": 1}]), {}, "limit of 2,000,000 cells"),
        (CSV_TEXT, {"cards": "../cards.dat"}, "outside the spec's folder"),
        (CSV_TEXT, {"columns": {"name": "Nane"}}, "did you mean 'name'"),
        ("", {}, "is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_table_reports_reason(read_cards, table, deck_keys, expected_text):
    with pytest.raises(boardgen.SpecError, match=expected_text):
        read_cards(table, **deck_keys)


def test_vertically_merged_cell_applies_to_each_row(read_cards):
    excel_workbook, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in (["name", "cost"], ["A", 1 / 3], ["B"]):
        excel_workbook.active.append(row)
    excel_workbook.active.merge_cells("B2:B3")
    excel_workbook.save(buffer)
    assert read_cards(buffer.getvalue()) == [("A", "", 1, ["0.3333"]), ("B", "", 1, ["0.3333"])]


def test_truncated_title_and_misspelled_column_warn(write_file):
    text = "title: Heist #two\ndecks: {a: [{name: A, txt: B, cost: 1}]} #3 is a comment"
    warnings = boardgen.check(write_file(text))
    assert len(warnings) == 2
    assert "'#two' is left out" in warnings[0]
    assert "`columns: {text: txt}`" in warnings[1]


@pytest.mark.parametrize("variant", ["plain", "utf-16 tabs", "xlsx"])
@pytest.mark.slow
def test_corrupted_table_loads_or_raises_spec_error(read_cards, variant):
    original_bytes = TABLE_VARIANTS[variant].encode() if variant == "plain" else TABLE_VARIANTS[variant]
    rejection_flags = []

    @settings(max_examples=120)
    @given(offset=st.integers(0, len(original_bytes) - 1), byte=st.sampled_from([b'"', b"\0", b",", b"\n", b"\xff"]))
    def read_corrupted_table(offset, byte):
        try:
            read_cards(original_bytes[:offset] + byte + original_bytes[offset + 1 :])
            rejection_flags.append(False)
        except boardgen.SpecError:
            rejection_flags.append(True)

    read_corrupted_table()
    assert any(rejection_flags) and not all(rejection_flags)


@pytest.mark.parametrize(
    ("table", "expected_text"),
    [
        ("name,text,cost\nRope,Cut,Run,\nHook,Pull,1", "t.csv:2:1: this row has more cells"),
        ("name,text,cost\nRope,Cut, then run\nHook,Pull,1", "t.csv:2:1: a comma in this row seems to cut"),
        ('name,count,text\nAxe,2,"Chop\nBow,3,Shoot\nPole,1,Reach 10"', "t.csv:2:1: a quote in this row runs on"),
        ("name,qty,text\nWEAPONS,,\nAxe,2,Chop\nBow,,Shoot", "'WEAPONS' prints as a card"),
        ("name,qty,text\nAxe,2,Chop\nBow,3,Shoot\nDeck size,5,", "'Deck size' prints as a card"),
        ("name,qty,text\nAxe,2,Chop\nBow,,Shoot\nTotal cards,2,", "left out 1 total"),
        ("name,text,cost\nRope,“Cut, then run”", "t.csv:2:2: the text “Cut is cut in two"),
    ],
)
def test_suspicious_row_warns(write_file, table, expected_text):
    write_file(table, "t.csv")
    [warning] = boardgen.check(write_file("decks: {items: t.csv}"))
    assert expected_text in warning


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.slow
@settings(max_examples=60)
@given(rng=st.randoms(use_true_random=True))
def test_encoding_of_short_table_is_detected_correctly(read_cards, encoding, rng):
    names = rng.choices(SHORT_NAMES, k=rng.randint(1, 4))
    assert [card[0] for card in read_cards("\n".join(["name", *names]).encode(encoding))] == names


@pytest.mark.parametrize("delimiter", ",;|\t")
@pytest.mark.parametrize("text", ['"Run!" he said', '"Run" or "hide"', 'Say "when"', 'A 6" blade'])
def test_literal_quotes_are_preserved(read_cards, text, delimiter):
    assert read_cards(delimiter.join(["name", "text\nRope", text])) == [("Rope", text, 1, [])]


def test_literal_and_csv_escaped_quotes_coexist_in_one_file(read_cards):
    table = 'name,text\nA,"Run, now!" he said\nB,"One, ""two""\n""Three"" four"\nC,"Five" ,'
    assert [card[1] for card in read_cards(table)] == ['"Run, now!" he said', 'One, "two"\n"Three" four', "Five"]


def test_uncommon_count_header_falls_back_to_stat(read_cards):
    assert read_cards("name,count,duplicates\nA,2,5") == [("A", "", 2, ["5"])]
    assert read_cards("name,repeats\nA,yes") == [("A", "", 1, ["yes"])]
