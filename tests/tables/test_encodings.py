"""Test decoding tables in the code pages that Excel saves."""

import pytest

import boardgen
from tests.support.input_files import INPUT_DIRECTORY
from tests.support.output_readers import read_page_texts

DECK_SPEC = {"decks": {"items": "cards.csv"}}


@pytest.mark.parametrize(
    ("file_name", "expected"),
    [
        ("russian.csv", ["Ключ", "Дым", "Охрана не видит вас"]),
        ("polish.csv", ["Świeca", "przejdź", "sąsiedniego", "Strażnik nie widzi cię"]),
    ],
)
def test_excel_csv_prints_correct_characters(build_kit, write_file, file_name, expected):
    write_file((INPUT_DIRECTORY / "encodings" / file_name).read_bytes(), "cards.csv")
    result = build_kit(DECK_SPEC)
    text = read_page_texts(result.folder / "cards.pdf")[0]
    assert [phrase for phrase in expected if phrase not in text] == []
    (warning,) = result.warnings
    assert "this is not UTF-8, so it is read as cp125" in warning


@pytest.mark.parametrize(
    ("encoding", "name", "text"),
    [
        ("cp1252", "Épée", "Inflige 2 dégâts à un garde."),
        ("cp1252", "Größe", "Ziehe zwei Karten."),
        ("cp1252", "Poción", "Añade un dado."),
        ("cp1252", "Nøgle", "Åbn døren."),
        ("cp1252", "Coin", "Pay £3"),
        ("cp1252", "Rope", "It’s long — very long…"),
        ("cp1252", "Bag", "It’s £3 or ½ a gem — deal 2×…"),
        ("cp1252", "Daga", "¡Haz 2 de daño!"),
        ("cp1257", "Raktas", "Sargybinis jūsų nemato iki ėjimo pabaigos. Įeikite į kambarį."),
        ("cp1250", "Klíč", "Otevři dveře."),
        ("cp1250", "Kulcs", "Az őr nem lát téged."),
        ("cp1251", "Меч", "Візьміть дві картки."),
        ("cp1253", "Κλειδί", "Άνοιξε την πόρτα."),
        ("cp1254", "Kılıç", "Muhafız seni görmez."),
        ("cp1255", "מפתח", "פתח את הדלת."),
        ("cp1256", "مفتاح", "افتح الباب."),
        ("ascii", "Ale", "+AGE-b+AOk- is not UTF-7"),
    ],
)
def test_single_row_table_is_decoded_in_its_code_page(write_file, encoding, name, text):
    write_file(f"name;text\r\n{name};{text}\r\n".encode(encoding), "cards.csv")
    (card,) = boardgen.load(write_file(DECK_SPEC)).custom.decks[0].cards
    assert (card.name, card.text) == (name, text)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_non_ascii_text_at_end_of_long_table_is_decoded(write_file, encoding):
    rows = [f"Card {index};{'Climb one wall. ' * 10}" for index in range(1500)]
    write_file("\n".join(["name;text", *rows, "Ключ;Откройте дверь и пройдите."]).encode(encoding), "cards.csv")
    assert boardgen.load(write_file(DECK_SPEC)).custom.decks[0].cards[-1].name == "Ключ"
