"""Tests for custom nouns, custom .po catalogs and the `boardgen wording` command."""

import re

import pytest
from click.testing import CliRunner

import boardgen
from boardgen.cli import main
from boardgen.i18n.noun_substitution import infer_article, infer_plural, substitute_nouns
from boardgen.model.locale import Noun
from tests.support.input_files import INPUT_DIRECTORY
from tests.support.output_readers import read_page_texts
from tests.support.project_files import BANK_PATH, SQUARE_SPEC

SPEC_WITH_CATALOG = SQUARE_SPEC | {"wording": "ours.po"}
INTRUDER_ENTRY = 'msgid "You are the intruder."\nmsgstr "{}"\n'
LIVES_ENTRY = 'msgid "Put the lives marker on *{{lives}}*."\nmsgstr "{}"\n'
GUARDS_ENTRY = 'msgid "{count} guard"\nmsgid_plural "{count} guards"\n'
POLISH_PLURAL_FORMS = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);"


def make_po_header(*fields):
    return 'msgid ""\nmsgstr ""\n' + "".join(f'"{field}\\n"\n' for field in fields) + "\n"


def read_kit_text(result):
    return " ".join(read_page_texts(result.files[0]))


def get_problems(spec_path, **options):
    with pytest.raises(boardgen.SpecError) as error_info:
        boardgen.load(spec_path, **options)
    return error_info.value.problems


def filter_catalog_warnings(warnings):
    return [warning for warning in warnings if ".po" in warning]


def run_wording_command(spec_path, *options, expected_exit_code=0):
    result = CliRunner().invoke(main, ["wording", str(spec_path), *map(str, options)])
    assert result.exit_code == expected_exit_code, result.output
    return result.output


@pytest.mark.slow
def test_custom_nouns_apply_to_kit_but_not_designer_text(build_kit):
    words_yaml = "words: {guard: {one: elf, many: elves}, player: survivor, loot: antidote}"
    text = read_kit_text(build_kit(f"{BANK_PATH.read_text('utf-8')}\nintro: Old guards tell tales.\n{words_yaml}"))
    for phrase in (
        "Old guards tell tales.",
        "You are the survivor.",
        "1 survivor standee, 3 elf standees",
        "for one player",
        "Put an antidote marker on each",
        "An elf's move",
        "skip the elves' move",
        "Elf 1",
    ):
        assert phrase in text
    assert set(re.findall(r"(?i)\w+ (?:guard|loot|intruder)\w*", text)) == {"Old guards"}


@pytest.mark.parametrize(
    ("english", "expected"),
    [
        ("Guard {guard} sees a guard.", "Oarsman {guard} sees an oarsman."),
        ("A *guard starts* here. *A guard* goes.", "An *oarsman starts* here. *An oarsman* goes."),
        ("the guards' discs, and a guard's", "the oarsmen's discs, and an oarsman's"),
        ("a fast guard; GUARDS", "a fast oarsman; OARSMEN"),
        ("the guardroom's vanguard, a loot marker", "the guardroom's vanguard, a loot marker"),
    ],
)
def test_noun_replacement_handles_case_articles_and_plurals(english, expected):
    assert substitute_nouns(english, None, {"guard": Noun("oarsman", "oarsmen", "an")}) == expected


@pytest.mark.parametrize(
    "forms",
    [
        "a zombie, zombies",
        "an ogre, ogres",
        "a unicorn, unicorns",
        "an undead spy, undead spies",
        "an heir, heirs",
        "a witch, witches",
        "an MP, MPs",
        "a UFO, UFOs",
        "a monkey, monkeys",
        "an eye of Mab, eyes of Mab",
    ],
)
def test_default_articles_and_plurals_follow_english_rules(forms):
    noun = forms.split(",")[0].split(" ", 1)[1]
    assert f"{infer_article(noun)} {noun}, {infer_plural(noun)}" == forms


@pytest.mark.parametrize(
    ("spec_keys", "message"),
    [
        ({"words": {"gaurd": "zombie"}}, "did you mean 'guard'?"),
        ({"words": {"guard": "{vision}"}}, "cannot hold a brace or a star"),
        ({"words": {"guard": "a zombie"}}, "write just 'zombie'"),
        ({"words": {"guard": ["wolf", "wolves"]}}, "{one: wolf, many: wolves}"),
        ({"words": {"guard": {"many": "wolves"}}}, "needs `one`"),
        ({"words": {"guard": "Zombie"}, "language": "de"}, "run `boardgen wording SPEC --language de -o de.po`"),
        ({"language": "fr"}, "no words in 'fr', only in en and de; run `boardgen wording"),
        ({"language": "German"}, "write de"),
        ({"wording": "ours.po"}, "no file 'ours.po' beside the spec"),
        ({"wording": "../ours.po"}, "outside the spec's folder"),
        ({"wording": {"french": "ours.po"}}, "'french' is not a language's code"),
    ],
)
def test_invalid_wording_key_reports_error(write_file, spec_keys, message):
    [problem] = get_problems(write_file(SQUARE_SPEC | spec_keys))
    assert message in problem.message


@pytest.mark.parametrize(
    ("catalog", "line", "message"),
    [
        (LIVES_ENTRY.format("On {live}."), 2, "unknown slot {live}; did you mean '{lives}'?"),
        (LIVES_ENTRY.format("On {lives."), 2, "'{lives.' is a broken slot"),
        (LIVES_ENTRY.format("On lives}."), 2, "'lives}' is a broken slot"),
        (LIVES_ENTRY.format("On {lives.__class__}."), 2, "broken slot"),
        (LIVES_ENTRY.format("On {lives[0]}."), 2, "broken slot"),
        (LIVES_ENTRY.format("On {lives:>9999}."), 2, "broken slot"),
        (LIVES_ENTRY.format("On {{lives}}."), 2, "broken slot"),
        (LIVES_ENTRY.format("On {}."), 2, "broken slot"),
        (LIVES_ENTRY.format("On *{lives}."), 2, "a star has no partner"),
        ('msgid "The **centre**."\nmsgstr "The **hub."', 2, "need ** on both sides"),
        (INTRUDER_ENTRY.format("{vision}"), 2, "this message has no slots"),
        (INTRUDER_ENTRY.format("忍者"), 2, "cannot print"),
        (INTRUDER_ENTRY.format("la " * 999), 2, "the limit is 2,000"),
        (INTRUDER_ENTRY.format('The "thief".'), 2, 'and \\" for any inside it'),
        ('msgid "Win."\nmsgstr "Live.', 2, 'needs a straight "'),
        ('msgid "Win."\nmsgstr “Live.”', 2, 'needs a straight "'),
        ('msgid "Win."\n\nmsgid "Stars"\nmsgstr ""', 3, "must begin with msgstr"),
        ('msgid "Win."\n# ours\nmsgstr "Live."', 3, "move the comment above"),
        ('\nmsgid "Win."', 2, "ends before this entry's msgstr"),
        ("Win. = Live.", 1, "a line begins with msgid"),
        (INTRUDER_ENTRY.format("One.") + INTRUDER_ENTRY.format("Two."), 3, "is in the file already"),
        (GUARDS_ENTRY + 'msgstr[0] "{count} elf"\nmsgstr[1] "{n} elves"', 4, "unknown slot {n}"),
        (GUARDS_ENTRY + 'msgstr[0] "an elf"', 3, "has no msgstr[1]"),
        (GUARDS_ENTRY + 'msgstr[0] "a"\nmsgstr[1] "b"\nmsgstr[2] "c"', 5, "3 plural forms, but the file has 2"),
        (make_po_header("Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;"), 3, "cannot read the Plural-Forms"),
        (make_po_header("A: b", "Plural-Forms: nplurals=2; plural=open(n);"), 4, "cannot read the formula"),
        (make_po_header("Plural-Forms: nplurals=2; plural=n;"), 3, "no form from 0 to 1 for n = 2"),
        (make_po_header("Plural-Forms: nplurals=2; plural=1/n;"), 3, "for n = 0"),
        (make_po_header("Language: fr"), 3, "is in 'fr', but the kit is in 'en'"),
        (b"\xde\x12\x04\x95\0\0\0\0", 1, "a compiled .mo file"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_invalid_catalog_is_rejected_with_its_line(write_file, catalog, line, message):
    file_path = write_file(catalog, "ours.po")
    [problem] = get_problems(write_file(SPEC_WITH_CATALOG | {"language": "en"}))
    assert (problem.file, problem.line) == (str(file_path), line)
    assert message in problem.message


POEDIT_CATALOG = make_po_header(
    "POT-Creation-Date: ",
    "PO-Revision-Date: yesterday",
    "Language: en_GB",
    "Content-Type: text/plain; charset=UTF-8",
    "Plural-Forms: nplurals=2; plural=(n != 1);",
    "X-Generator: Poedit 3.4",
) + (
    '# Our note.\n#| msgid "You are a thief."\nmsgid ""\n"You are the "\n"intruder."\n'
    'msgstr\t"You are Zoë."\n\n'
    '#, fuzzy\nmsgid "Setting up"\nmsgstr "Getting {ready"\n\n'
    '#~ msgid "A round"\n#~ msgstr "A night"\n\n#~ msgid "Long gone"\n#~ msgstr "Kept"\n'
)


@pytest.mark.parametrize(
    "catalog_bytes",
    [
        POEDIT_CATALOG.encode(),
        POEDIT_CATALOG.replace("\n", "\r\n").encode("utf-8-sig"),
        POEDIT_CATALOG.encode("utf-16"),
        POEDIT_CATALOG.replace("UTF-8", "ISO-8859-2").encode("iso8859-2"),
    ],
    ids=["plain", "Windows", "UTF-16", "Latin-2"],
)
@pytest.mark.slow
def test_poedit_catalog_loads_in_any_encoding(write_file, build_kit, catalog_bytes):
    write_file(catalog_bytes, "ours.po")
    result = build_kit(SPEC_WITH_CATALOG)
    text = read_kit_text(result)
    assert all(expected_text in text for expected_text in ("You are Zoë.", "Setting up", "A round"))
    [warning] = filter_catalog_warnings(result.warnings)
    assert re.search(r"ours.po lacks \d{3} of this kit's messages, which print unchanged: '.*' and \d+ more", warning)
    assert "1 marked fuzzy" in warning


def test_unknown_msgid_warns_with_suggestion(write_file):
    write_file('msgid "You are the intrudr."\nmsgstr "Hi."\n', "ours.po")
    warnings = "\n".join(boardgen.check(write_file(SPEC_WITH_CATALOG)))
    assert "ours.po:1:1: boardgen has no message 'You are the intrudr.'" in warnings
    assert "did you mean 'You are the intruder.'?" in warnings
    assert "ours.po lacks" in warnings


@pytest.mark.parametrize(
    ("guard_count", "expected_text"), [(1, "1 strażnik "), (2, "2 strażnicy"), (5, "5 strażników")]
)
@pytest.mark.slow
def test_language_with_three_plural_forms_selects_correct_form(write_file, build_kit, guard_count, expected_text):
    forms = 'msgstr[0] "{count} strażnik"\nmsgstr[1] "{count} strażnicy"\nmsgstr[2] "{count} strażników"\n'
    write_file(make_po_header("Language: pl", f"Plural-Forms: {POLISH_PLURAL_FORMS}") + GUARDS_ENTRY + forms, "ours.po")
    ring = "ABCDEF"
    edges = [[start, end, 1] for start, end in zip(ring, ring[1:] + "A")]
    spec = {"paths": edges, "patrols": {"red": {"loop": list(ring), "guards": guard_count}}, "wording": "ours.po"}
    assert expected_text in read_page_texts(build_kit(spec).files[0])[0]


def test_custom_catalog_overrides_bundled_german(write_file, build_kit):
    write_file(INTRUDER_ENTRY.format("Du bist die Diebin."), "ours.po")
    result = build_kit(SPEC_WITH_CATALOG | {"language": "de"})
    assert "Du bist die Diebin. Schleiche" in read_kit_text(result)
    assert filter_catalog_warnings(result.warnings) == []


def test_catalog_for_another_language_is_ignored_with_warning(write_file, tmp_path):
    write_file(INTRUDER_ENTRY.format("You are Zoë."), "ours.po")
    result = boardgen.build(boardgen.load(write_file(SPEC_WITH_CATALOG), language="de"), tmp_path / "out")
    assert "Du bist der Eindringling." in read_kit_text(result)
    assert any("this catalogue is not for 'de'" in warning for warning in result.warnings)


@pytest.mark.slow
def test_generated_catalog_changes_kit_only_after_editing(write_file, build_kit, tmp_path):
    spec = SPEC_WITH_CATALOG | {"version": "1", "title": "The Square", "words": {"guard": "zombie"}}
    original_text = read_kit_text(build_kit({key: value for key, value in spec.items() if key != "wording"}))
    assert "Wrote" in run_wording_command(write_file(spec))
    file_path = tmp_path / "ours.po"
    catalog_text = file_path.read_text("utf-8")
    assert '#. {lives} is the number of lives.\nmsgid "Put the lives marker on *{lives}*."' in catalog_text
    assert "camera" not in catalog_text and "python-format" not in catalog_text
    result = build_kit(spec)
    assert (read_kit_text(result), filter_catalog_warnings(result.warnings)) == (original_text, [])
    catalog_text = catalog_text.replace('msgstr "You are the intruder."', 'msgstr "A guard wants *you*."')
    file_path.write_text(catalog_text.replace('"The Square"\nmsgstr ""', '"The Square"\nmsgstr "The Ring"'), "utf-8")
    text = read_kit_text(build_kit(spec))
    assert "A zombie wants you." in text
    assert "The Ring" in text and "The Square" not in text


@pytest.mark.slow
def test_regenerating_catalog_preserves_entries_and_is_idempotent(write_file, build_kit):
    file_path = write_file(POEDIT_CATALOG.replace("\n", "\r\n").encode("utf-8-sig"), "ours.po")
    spec_path = write_file(SPEC_WITH_CATALOG)
    run_wording_command(spec_path, "-o", file_path)
    first_output = file_path.read_bytes()
    restored_catalog = POEDIT_CATALOG.replace('#~ msgid "A round"\n#~ ', 'msgid "A round"\n')
    assert first_output.startswith(restored_catalog.replace("\n", "\r\n").encode())
    assert "0 of them new" in run_wording_command(spec_path, "-o", file_path)
    assert file_path.read_bytes() == first_output
    result = build_kit(SPEC_WITH_CATALOG)
    assert "A night" in read_kit_text(result)
    assert ["lacks 1 of" in warning for warning in filter_catalog_warnings(result.warnings)] == [True]


@pytest.mark.slow
def test_generated_catalog_is_prefilled_for_german_and_empty_for_polish(write_file, tmp_path):
    spec_path = write_file(SQUARE_SPEC | {"words": {"guard": "zombie"}})
    assert "wording: {de: spec-de.po}" in run_wording_command(spec_path, "--language", "de")
    german_catalog = (tmp_path / "spec-de.po").read_text("utf-8")
    assert INTRUDER_ENTRY.format("Du bist der Eindringling.") in german_catalog and "model-translated" in german_catalog
    run_wording_command(spec_path, "--language", "pl", "-o", tmp_path / "pl.po")
    polish_catalog = (tmp_path / "pl.po").read_text("utf-8")
    assert GUARDS_ENTRY + 'msgstr[0] ""\nmsgstr[1] ""\nmsgstr[2] ""\n' in polish_catalog
    spec_path = write_file(SQUARE_SPEC | {"title": "Square", "wording": {"de": "spec-de.po", "pl": "pl.po"}})
    [warning] = filter_catalog_warnings(boardgen.check(boardgen.load(spec_path, language="de")))
    assert "lacks 1 of this kit's messages, which print unchanged: 'Square'" in warning


@pytest.mark.parametrize(
    ("file_name", "content", "exit_code", "message"),
    [
        ("notes.po", "My notes", 1, "notes.po:1:1: cannot read"),
        ("fr.po", make_po_header("Language: fr"), 1, "give --language fr"),
        ("notes.txt", "", 2, "ends in .po"),
    ],
)
def test_wording_command_does_not_overwrite_unrelated_file(write_file, file_name, content, exit_code, message):
    file_path = write_file(content, file_name)
    assert message in run_wording_command(write_file(SQUARE_SPEC), "-o", file_path, expected_exit_code=exit_code)
    assert file_path.read_text() == content


@pytest.mark.slow
def test_campaign_wording_applies_to_its_missions(write_file, build_kit):
    write_file(f"{BANK_PATH.read_text('utf-8')}\nlanguage: de", "bank.yaml")
    text = read_kit_text(build_kit({"missions": ["bank.yaml"], "words": {"guard": "zombie"}}))
    assert "Zombie 1" in text
    assert not re.search("(?i)guard|Wache", text)


def test_invisible_translation_counts_as_empty(write_file, build_kit):
    write_file('msgctxt "spec"\nmsgid "Square"\nmsgstr "\u200b "\n', "ours.po")
    assert "Square" in read_kit_text(build_kit(SPEC_WITH_CATALOG | {"title": "Square"}))


def test_translation_missing_placeholder_is_error():
    with pytest.raises(boardgen.SpecError, match=r"slot\.po:6:1: this text leaves out \{lives\}"):
        boardgen.load(INPUT_DIRECTORY / "specs/slot.yaml")


RUSSIAN_PLURAL_FORMS = "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);"
PAGES_ENTRY = 'msgid "{name}: {count} page"\nmsgid_plural "{name}: {count} pages"\n'


@pytest.mark.parametrize(
    ("plural_rule", "entry", "forms", "missing_placeholder"),
    [
        (POLISH_PLURAL_FORMS, GUARDS_ENTRY, ["one", "{count} few", "{count} many"], None),
        ("nplurals=2; plural=(n > 1);", GUARDS_ENTRY, ["one", "{count} many"], None),
        (POLISH_PLURAL_FORMS, GUARDS_ENTRY, ["{count} one", "few", "{count} many"], "count"),
        (RUSSIAN_PLURAL_FORMS, GUARDS_ENTRY, ["one", "{count} few", "{count} many"], "count"),
        ("nplurals=1; plural=0;", GUARDS_ENTRY, ["some"], "count"),
        ("nplurals=2; plural=(n != 1);", PAGES_ENTRY, ["one page", "{name}: {count} pages"], "name"),
    ],
)
def test_only_single_value_plural_form_may_omit_count(write_file, plural_rule, entry, forms, missing_placeholder):
    translations = "".join(f'msgstr[{index}] "{form}"\n' for index, form in enumerate(forms))
    write_file(make_po_header(f"Plural-Forms: {plural_rule}") + entry + translations, "ours.po")
    if missing_placeholder:
        with pytest.raises(boardgen.SpecError, match=rf"leaves out \{{{missing_placeholder}\}},"):
            boardgen.load(write_file(SPEC_WITH_CATALOG))
    else:
        assert list(boardgen.load(write_file(SPEC_WITH_CATALOG)).locale.custom_catalog.messages.values()) == [
            tuple(forms)
        ]


@pytest.mark.slow
def test_catalog_with_previous_msgids_loads(tmp_path):
    result = boardgen.build(INPUT_DIRECTORY / "specs/obsolete-previous.yaml", tmp_path)
    assert "Posten 1" in read_page_texts(result.folder / "board.pdf")[0]


@pytest.mark.slow
def test_restored_obsolete_entry_keeps_previous_msgid(write_file, tmp_path):
    entry = '#~| msgid "You are a thief."\n#~ msgid "You are the intruder."\n#~ msgstr "You sneak."\n'
    catalog = write_file(make_po_header("Language: en") + entry, "ours.po")
    result = CliRunner().invoke(main, ["wording", str(write_file(SPEC_WITH_CATALOG))])
    assert result.exit_code == 0, result.output
    assert entry.replace("#~|", "#|").replace("#~ ", "") in catalog.read_text("utf-8")
