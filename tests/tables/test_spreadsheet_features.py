"""Tests for spreadsheet number formats, formulas, notes, total rows and image-only cards."""

import io
import re
import shutil
import zipfile

import numpy as np
import openpyxl
import pytest
from openpyxl.drawing.image import Image as WorksheetImage
from PIL import Image

import boardgen
from boardgen.model.print_settings import CARD_SIZES
from tests.support.output_readers import make_color_mask, read_output_json, read_page_texts, render_pdf_page
from tests.support.project_files import ROOT
from tests.support.workbooks import make_workbook


@pytest.fixture
def write_deck_spec(write_file, tmp_path):
    """Copy the sample tables, and return a function that writes a one-deck spec beside them."""
    shutil.copytree(ROOT / "tests/files/tables", tmp_path, dirs_exist_ok=True)
    return lambda table, extra_yaml="": write_file(
        f"print: {{duplex: none}}\ndecks:\n  items:\n    cards: {table}\n    {extra_yaml}\n"
    )


def load_cards(spec_path):
    return boardgen.load(spec_path).custom.decks[0].cards


def load_card_counts(spec_path):
    return {card.name: card.count for card in load_cards(spec_path)}


def extract_columns_hint(message):
    return re.search("`(columns: .*)`", message)[1]


@pytest.mark.parametrize(
    ("table", "expected_card_count"),
    [("count-header.csv", 7), ("chart-first.xlsx", 2), ("art-only.csv", 3), ("typed-quotes.csv", 2)],
)
def test_sample_table_loads_without_warnings(write_deck_spec, tmp_path, table, expected_card_count):
    result = boardgen.build(write_deck_spec(table), tmp_path / "out")
    assert (len(read_output_json(result, "cards")["decks"]["items"]), result.warnings) == (expected_card_count, ())
    assert "Duplicates" not in " ".join(read_page_texts(result.folder / "cards.pdf"))


def test_literal_quotes_are_preserved_in_card_text(write_deck_spec):
    assert [card.text for card in load_cards(write_deck_spec("typed-quotes.csv"))] == [
        '"Run!" he said',
        '"Stop" and wait',
    ]


@pytest.mark.parametrize(
    ("table", "expected_text"),
    [
        ("formula.xlsx", r"formula.xlsx:2:2: row 2, column 'count' is the formula =1\+2, with no saved result"),
        ("error-cell.ods", "error-cell.ods:2:3: row 2, column 'count' holds a spreadsheet error"),
    ],
)
def test_formula_without_result_or_error_cell_is_rejected(write_deck_spec, table, expected_text):
    with pytest.raises(boardgen.SpecError, match=expected_text):
        load_cards(write_deck_spec(table))


def test_formula_with_cached_zero_result_is_accepted(write_deck_spec, tmp_path):
    with zipfile.ZipFile(tmp_path / "formula.xlsx") as source, zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b' fullCalcOnLoad="1"', b"").replace(b"1+2", b"2-2"))
    assert list(load_card_counts(write_deck_spec("saved.xlsx")).values()) == [1]


def test_missing_shared_string_raises_spec_error(write_deck_spec, tmp_path):
    with zipfile.ZipFile(tmp_path / "formula.xlsx") as source, zipfile.ZipFile(tmp_path / "t.xlsx", "w") as target:
        for name in source.namelist():
            without_formula = source.read(name).replace(b"<f>1+2</f>", b"")
            target.writestr(name, without_formula.replace(b't="s"><v>3<', b't="s"><v>99<'))
    with pytest.raises(boardgen.SpecError, match="cannot read"):
        load_cards(write_deck_spec("t.xlsx"))


def test_unused_sheet_warns_until_used_or_sheet_is_selected(write_deck_spec, tmp_path):
    result = boardgen.build(write_deck_spec("two-sheets.xlsx"), tmp_path / "out")
    [warning] = result.warnings
    assert "not 'Traps'" in warning
    assert "`sheet: Traps`" in warning
    assert "chance 25% cost $3.00" in read_page_texts(result.folder / "cards.pdf")[0]
    assert boardgen.check(write_deck_spec("two-sheets.xlsx", "sheet: Tools")) == ()
    assert boardgen.check(write_deck_spec("two-sheets.xlsx", "\n  traps: {cards: two-sheets.xlsx, sheet: Traps}")) == ()


def test_empty_sheets_are_skipped_without_warning(write_deck_spec, write_file):
    write_file(make_workbook(Sheet1=[], cards=[["name"], ["Rope"]], Sheet3=[]), "t.xlsx")
    assert (load_card_counts(write_deck_spec("t.xlsx")), boardgen.check(write_deck_spec("t.xlsx"))) == ({"Rope": 1}, ())


def make_formatted_workbook(rows, number_format):
    excel_workbook, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        excel_workbook.active.append(row)
    for cell in excel_workbook.active["B"]:
        cell.number_format = number_format
    excel_workbook.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("number_format", "value", "expected"),
    [
        ("General", 1 / 3, "0.3333"),
        ("0.0", 3, "3.0"),
        ("0.00", 2.675, "2.68"),
        ("0.0%", 0.125, "12.5%"),
        ("#,##0", 1234567, "1,234,567"),
        ("000", 7, "007"),
        ("+0;-0;0", 2, "+2"),
        ("+0;-0;0", -2, "-2"),
        ("+0;-0;0", 0, "0"),
        ('0" gold"', -4, "-4 gold"),
        ('General" HP"', 2.5, "2.5 HP"),
        ("#,##0.00\\ [$€-407];[Red]\\-#,##0.00\\ [$€-407]", -1.5, "-1.50 €"),
        ('_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', -3, "$(3.00)"),
        ('#,##0,"k"', 25000, "25k"),
        ("# ?/?", 1 / 6, "1/6"),
        ("# ?/4", 1.5, "1 2/4"),
        ("0.00E+00", 12345, "1.23E+04"),
        ('[>=100]"many";0', 250, "many"),
    ],
)
def test_number_prints_with_its_cell_format(write_deck_spec, write_file, number_format, value, expected):
    write_file(make_formatted_workbook([["name", "worth"], ["Rope", value]], number_format), "t.xlsx")
    assert load_cards(write_deck_spec("t.xlsx"))[0].stats == (("worth", expected),)


def test_counts_and_piles_use_unformatted_value(write_deck_spec, write_file):
    write_file(make_formatted_workbook([["name", "count"], ["Rope", 2], ["Hook", 3]], '0" copies"'), "t.xlsx")
    assert load_card_counts(write_deck_spec("t.xlsx")) == {"Rope": 2, "Hook": 3}
    write_file(make_formatted_workbook([["name", "odds"], ["A", 0.25], ["B", 0.5], ["C", 1]], "0%"), "t.xlsx")
    piles = {"low": {"odds": "=0.25"}, "even": {"odds": "=50%"}, "other": "rest"}
    automa = boardgen.load(write_file({"automa": {"cards": "t.xlsx", "piles": piles}})).custom.automa
    assert [[card.name for card in pile.cards] for pile in automa.piles] == [["A"], ["B"], ["C"]]


def write_ods_spec(write_spec, tmp_path, rows):
    """Write a spec for a copy of the sample ODS file, with `rows` under its name, type, count header."""
    with zipfile.ZipFile(tmp_path / "error-cell.ods") as source, zipfile.ZipFile(tmp_path / "t.ods", "w") as target:
        for name in source.namelist():
            text = re.sub("(?<=</table:table-row>).*(?=</table:table>)", rows, source.read(name).decode(), count=1)
            target.writestr(name, text)
    return write_spec("t.ods")


ODS_NAME_CELL = '<table:table-cell office:value-type="string"><text:p>Rope</text:p></table:table-cell>'


def test_ods_formatted_number_applies_to_repeated_rows(write_deck_spec, tmp_path):
    percentage_cell = 'office:value-type="percentage" office:value="0.25"><text:p>25%</text:p>'
    row = f'<table:table-row table:number-rows-repeated="2">{ODS_NAME_CELL}<table:table-cell {percentage_cell}'
    loaded_cards = load_cards(write_ods_spec(write_deck_spec, tmp_path, f"{row}</table:table-cell></table:table-row>"))
    assert [card.type for card in loaded_cards] == ["25%", "25%"]


def test_ods_formula_without_result_is_rejected(write_deck_spec, tmp_path):
    row = f'<table:table-row>{ODS_NAME_CELL}<table:table-cell/><table:table-cell table:formula="of:=1+2"/>'
    with pytest.raises(boardgen.SpecError, match=r"t.ods:2:3: .* the formula =1\+2"):
        load_cards(write_ods_spec(write_deck_spec, tmp_path, f"{row}</table:table-row>"))


def test_skipped_notes_and_totals_share_one_warning(write_deck_spec):
    assert load_card_counts(write_deck_spec("working-sheet.csv")) == {"Rope": 2, "Chalk": 1, "Pit": 2}
    [warning] = boardgen.check(write_deck_spec("working-sheet.csv"))
    assert "left out 1 note under no header (row 2) and 2 totals (rows 4 and 7)" in warning


ROWS_WITH_TOTALS = [
    ["name", "count", "text", ""],
    ["Total war", 2, "", "too strong?"],
    ["Rope", 3, "Climb.", ""],
    ["Tools Total", 5, "", ""],
    ["", "two?", "An idea", ""],
    ["Total", 1, "Add up.", ""],
    ["Grand total:", "1,006", "", ""],
]


@pytest.mark.parametrize(
    "table",
    [make_workbook(s=ROWS_WITH_TOTALS), "\n".join(";".join(map(str, row)) for row in ROWS_WITH_TOTALS)],
    ids=["xlsx", "csv"],
)
def test_total_rows_are_skipped_but_cards_named_total_are_kept(write_deck_spec, write_file, table):
    write_file(table, "t.dat")
    assert load_card_counts(write_deck_spec("t.dat")) == {"Total war": 2, "Rope": 3, "Total": 1}
    [warning] = boardgen.check(write_deck_spec("t.dat"))
    assert "1 note under no header (row 2), 2 totals (rows 4 and 7) and 1 row with no name (row 5)" in warning


def test_image_only_card_is_filled_by_its_image(write_deck_spec, write_file, tmp_path):
    Image.new("RGB", (500, 700), "#208040").save(tmp_path / "pictures/key.png")
    result = boardgen.build(write_deck_spec("art-only.csv"), tmp_path / "out")
    area = make_color_mask(render_pdf_page(result.folder / "cards.pdf"), "#208040").sum() / 16
    assert area == pytest.approx(3 * np.prod(CARD_SIZES["poker"]), rel=0.02)
    assert "key" not in read_page_texts(result.folder / "cards.pdf")[0]


def test_unnamed_image_card_keeps_other_columns(write_deck_spec, write_file, tmp_path):
    write_file("image,text,cost\npictures/key.png,Open a door.,2", "t.csv")
    [text] = read_page_texts(boardgen.build(write_deck_spec("t.csv"), tmp_path / "out").folder / "cards.pdf")
    assert ("Open a door." in text, "cost 2" in text, "key" in text) == (True, True, False)


def test_image_column_hint_fixes_error_when_pasted(write_deck_spec):
    with pytest.raises(boardgen.SpecError, match="'suit' looks like pictures") as error:
        load_cards(write_deck_spec("picture-column.csv"))
    loaded_cards = load_cards(write_deck_spec("picture-column.csv", extract_columns_hint(str(error.value))))
    assert [(card.name, bool(card.face.images)) for card in loaded_cards] == [("1", True), ("2", True)]


def test_columns_hint_keeps_existing_mappings(write_deck_spec):
    [warning] = boardgen.check(write_deck_spec("picture-column.csv", "columns: {name: color}"))
    assert extract_columns_hint(warning) == "columns: {name: color, image: suit}"


def test_image_deck_warns_about_possible_name_column(write_deck_spec, write_file):
    write_file("Karte,image\nSeil,pictures/key.png", "t.csv")
    assert "`columns: {name: Karte}`" in boardgen.check(write_deck_spec("t.csv"))[0]


def test_hidden_column_and_embedded_image_warn(write_deck_spec, tmp_path):
    excel_workbook = openpyxl.Workbook()
    for row in (["name", "cost", "secret"], ["Rope", 1, "too strong"]):
        excel_workbook.active.append(row)
    excel_workbook.active.column_dimensions["C"].hidden = True
    excel_workbook.active.add_image(WorksheetImage(str(tmp_path / "pictures/key.png")), "D2")
    excel_workbook.save(tmp_path / "t.xlsx")
    image_warning, hidden_column_warning = boardgen.check(write_deck_spec("t.xlsx"))
    assert ("pasted" in image_warning, "`hide: [secret]`" in hidden_column_warning) == (True, True)
    assert boardgen.check(write_deck_spec("t.xlsx", "hide: [secret]")) == (image_warning,)


def test_notes_sheet_error_suggests_next_sheet(write_deck_spec, write_file):
    write_file(make_workbook(Notes=[["Read me"], ["Hello"]], Cards=[["name"], ["Rope"]]), "t.xlsx")
    with pytest.raises(boardgen.SpecError, match="`sheet: Cards`"):
        load_cards(write_deck_spec("t.xlsx"))
