"""Tests for the bundled German catalog, and that all printed text is translatable."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pypdf
import pytest
from click.testing import CliRunner
from PIL import Image

import boardgen
from boardgen.artwork.low_ink import LowInkFilter
from boardgen.cli import main
from boardgen.exporters import tabletop_simulator
from boardgen.graphics.backends import svg
from boardgen.graphics.backends.pdf_content import ContentWriter
from boardgen.graphics.images import loader
from boardgen.graphics.images.bitmaps import encode_bitmap
from boardgen.graphics.shapes import GraphicInstance, Group, Text
from boardgen.i18n.missing_translations import format_untranslated_warnings
from boardgen.i18n.placeholders import PLACEHOLDER_PATTERN
from boardgen.i18n.po_parser import parse_po_file
from boardgen.i18n.po_writer import build_po_text
from boardgen.i18n.translation import record_messages, use_locale
from boardgen.i18n.translator_comments import DESCRIPTION_BY_PLACEHOLDER
from boardgen.kit.components.flat_tokens import build_flat_tokens
from boardgen.kit.pipeline import plan_kit, render_kit_files
from boardgen.model.colors import PATROL_COLORS
from boardgen.model.game import Game
from boardgen.model.locale import BUNDLED_LANGUAGES, SPEC_TEXT_CONTEXT, Catalog, Locale, Message
from boardgen.model.print_settings import PAPER_SIZES
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.sections.catalogs import build_validated_catalog, load_bundled_catalog
from tests.support.message_extraction import extract_source_messages
from tests.support.output_readers import read_output_json, read_page_texts
from tests.support.project_files import BANK_PATH, MUSEUM_PATH, ROOT, SQUARE_SPEC

SPEC_PATHS = sorted([*ROOT.glob("layouts/*.yaml"), *ROOT.glob("tests/specs/*.yaml")])
LATIN = "abcdefghijklmnopqrstuvwxyz"
CYRILLIC = "абцдефгнијклмпорчгстиушхуз"
TO_CYRILLIC = str.maketrans(LATIN + LATIN.upper(), CYRILLIC + CYRILLIC.upper())
UNTRANSLATED_PATTERN = re.compile(
    r"print-and-play\S*|\S+\.pdf|\bmm\b|\bA4\b|\bLetter\b|\b(?:REF|[A-Z]{1,2})\d+\b|-[0-9a-f]{5}\b"
)


def find_placeholders(text):
    return set(PLACEHOLDER_PATTERN.findall(text or ""))


@pytest.mark.parametrize("language", BUNDLED_LANGUAGES)
@pytest.mark.slow
def test_bundled_catalog_has_exactly_source_messages(language):
    translations = load_bundled_catalog(language).messages
    source_messages = extract_source_messages()
    assert len(source_messages) > 700
    assert [message for message in source_messages if not all(translations.get(message, [""]))] == []
    assert [message for message in translations if message not in source_messages] == []
    for message, forms in translations.items():
        assert [find_placeholders(form) for form in forms] == [
            find_placeholders(message.text) | find_placeholders(message.plural)
        ] * len(forms)
        assert all(("*" in form) == ("*" in message.text) for form in forms), message


@pytest.mark.parametrize("language", BUNDLED_LANGUAGES)
def test_bundled_catalog_passes_validation_and_credits_translator(language):
    raw = (ROOT / f"boardgen/i18n/{language}.po").read_bytes()
    reader = SpecReader()
    build_validated_catalog(reader, parse_po_file(raw, "shipped", language))
    assert (reader.problems, reader.warnings) == ([], [])
    assert b"model-translated" in raw.splitlines()[0]


@pytest.mark.slow
def test_source_messages_have_unique_keys_and_documented_placeholders():
    source_messages = extract_source_messages()
    assert len({message[:2] for message in source_messages}) == len(source_messages)  # the key of a .po entry
    assert {
        placeholder
        for message in source_messages
        for placeholder in find_placeholders(f"{message.text} {message.plural}")
    } == set(DESCRIPTION_BY_PLACEHOLDER)
    assert {message.text for message in source_messages if message.context == "colour"} == set(PATROL_COLORS)


def transliterate_to_cyrillic(text):
    parts = re.split(r"(\{[^{}]*\}|<[^<>]*>|\\n)", text)
    return "".join(part if index % 2 else part.translate(TO_CYRILLIC) for index, part in enumerate(parts))


def transliterate_message(message):
    return tuple(map(transliterate_to_cyrillic, filter(None, message[1:])))


class CyrillicMessages(dict):
    """A catalog mapping that transliterates each message on first lookup."""

    def __contains__(self, message):
        return True

    def __missing__(self, message):
        return self.setdefault(message, transliterate_message(message))


def load_pseudo_localized_game(spec_path):
    locale = Locale("bg", custom_catalog=Catalog("bg.po", CyrillicMessages()), is_translation=True)
    return replace(boardgen.load(spec_path), locale=locale)


def copy_spec_without_wording(spec_path, directory):
    shutil.copytree(spec_path.parent, directory / "game")
    spec_copy = directory / "game" / spec_path.name
    text = re.sub(r"(?m)^(language|wording|words):.*\n(  .*\n)*", "", spec_copy.read_text("utf-8"))
    spec_copy.write_text(text, "utf-8")
    return spec_copy


def load_with_cyrillic_catalog(spec_path, messages):
    """Write a .po file with `messages` transliterated, add it to the spec at `spec_path`, and load the spec."""
    forms_by_message = {message: transliterate_message(message) for message in messages}
    catalog = build_po_text(forms_by_message, Locale("bg", custom_catalog=Catalog("", forms_by_message)), None).text
    spec_path.with_name("bg.po").write_text(catalog, "utf-8")
    spec_path.write_text(f"{spec_path.read_text('utf-8')}\nwording: {{bg: bg.po}}\n", "utf-8")
    return boardgen.load(spec_path, language="bg")


def iter_texts(shapes):
    for shape in shapes:
        match shape:
            case Text():
                yield shape.text
            case Group():
                yield from iter_texts(shape.shapes)
            case GraphicInstance():
                yield from iter_texts(shape.graphic.shapes)


@contextmanager
def record_page_texts():
    """Yield a list that receives the text of every PDF page. The pages, SVG files and images are left blank."""
    texts = []
    render_pages = ContentWriter.render_pages
    blank_bitmap = encode_bitmap(Image.new("RGB", (1, 1)))

    def render_blank_pages(writer, pages):
        texts.extend(text for page in pages for text in iter_texts(page.shapes))
        return render_pages(writer, [replace(page, shapes=()) for page in pages])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ContentWriter, "render_pages", render_blank_pages)
        patch.setattr(svg, "render_svg", lambda *_: b"")
        patch.setattr(loader, "_make_bitmap", lambda *_: blank_bitmap)
        patch.setattr(LowInkFilter, "__call__", lambda _, drawing: drawing)  # the filter changes no text
        yield texts


class PseudoLocalizedKit(NamedTuple):
    spec: Path
    game: Game
    messages: list[Message]  # every message that was looked up
    text: str  # of all pages


@pytest.fixture(scope="module", params=SPEC_PATHS, ids=lambda spec: spec.stem)
def pseudo_kit(request, tmp_path_factory):
    """Lay out an example once in Cyrillic, and draw it with its own print settings and in low ink on A4."""
    spec = copy_spec_without_wording(request.param, tmp_path_factory.mktemp("pseudo"))
    game = load_pseudo_localized_game(spec)
    with record_page_texts() as texts, record_messages() as messages:
        plan = plan_kit(game)
        render_kit_files(plan)
        low_ink_settings = replace(game.print_settings, paper_size=PAPER_SIZES["a4"], low_ink=True)
        render_kit_files(plan.with_print_settings(low_ink_settings))
        with use_locale(game):
            build_flat_tokens(plan)
    return PseudoLocalizedKit(spec, game, list(messages), " ".join(texts))


def find_unknown_messages(messages):
    return {message for message in messages if message.context != SPEC_TEXT_CONTEXT} - set(extract_source_messages())


def find_latin_words(text, game):
    games = [game, *game.missions.values()]
    names = [
        name
        for each_game in games
        for name in (*each_game.map.node_codes.values(), each_game.metadata.author, each_game.metadata.version)
    ]
    allowed_words = {word for name in names for word in re.findall("[A-Za-z]+", name)}
    # Two-letter uppercase codes label stubs and tiles, and are not words.
    return set(re.findall("[A-Za-z][a-z]+|[A-Z]{3,}", UNTRANSLATED_PATTERN.sub(" ", text))) - allowed_words


@pytest.mark.slow
def test_pseudo_localized_kit_has_no_latin_words(pseudo_kit):
    assert len(re.findall("[а-я]+", pseudo_kit.text)) > 50
    assert find_latin_words(pseudo_kit.text, pseudo_kit.game) == set()


@pytest.mark.slow
def test_catalog_of_kit_messages_loads_complete_and_without_warnings(pseudo_kit):
    assert find_unknown_messages(pseudo_kit.messages) == set()
    game = load_with_cyrillic_catalog(pseudo_kit.spec, pseudo_kit.messages)
    assert format_untranslated_warnings(game.locale, pseudo_kit.messages) == ()
    assert [warning for warning in game.warnings if "bg.po" in warning] == []


@pytest.mark.slow
def test_spec_context_messages_contain_only_designer_text(pseudo_kit):
    """Otherwise a German kit would contain untranslated English from boardgen itself."""
    source_paths = (path for path in pseudo_kit.spec.parent.rglob("*") if path.suffix in (".yaml", ".csv", ".md"))
    source_words = set(
        re.findall(
            r"\w+",
            " ".join(f"{file_path.stem} {file_path.read_text('utf-8')}" for file_path in source_paths).casefold(),
        )
    )
    spec_texts = [message.text for message in pseudo_kit.messages if message.context == SPEC_TEXT_CONTEXT]
    assert spec_texts
    assert set(re.findall(r"\w\w+", " ".join(spec_texts).casefold())) - source_words == set()


@pytest.mark.slow
def test_pseudo_localized_release_and_tts_export_have_no_latin_words(tmp_path, monkeypatch):
    game = load_pseudo_localized_game(BANK_PATH)
    monkeypatch.setattr(tabletop_simulator, "_DPI", 10)
    with record_page_texts() as pages:
        result = boardgen.build(game, tmp_path / "out", release=True)
        tts_save = json.loads(boardgen.export(game, "tts", tmp_path / "tts").files[-1].read_text("utf-8"))
    assert find_unknown_messages(game.locale.custom_catalog.messages.keys()) == set()
    with zipfile.ZipFile(result.folder / "bank-bg.zip") as archive:
        readme = archive.read("README.txt").decode()
    names = [tts_object["Nickname"] for tts_object in tts_save["ObjectStates"]]
    assert len(names) > 20
    assert find_latin_words(" ".join([readme, *pages, tts_save["SaveName"], *names]), game) == set()


def test_german_kit_has_german_text_and_english_json_keys(build_kit):
    result = build_kit(SQUARE_SPEC | {"language": "de", "title": "Das Quadrat"})
    text = " ".join(read_page_texts(result.files[0]))
    for expected_text in ("Du bist der Eindringling.", "Wache 1, Rot, beginnt auf A", "VERFOLGUNG", "Du hast 2 Leben"):
        assert expected_text in text
    assert not re.search(r"\b(the|and|you|guard|page|red|draft)\b", re.sub(r"\S+\.pdf", "", text), re.IGNORECASE)
    assert pypdf.PdfReader(result.files[0]).trailer["/Root"]["/Lang"] == "de"
    assert list(read_output_json(result, "cards")["decks"]) == ["patrol", "pursuit", "search", "reference"]


def test_each_language_builds_into_separate_directory(write_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    spec_path = str(write_file(SQUARE_SPEC))
    for options in (["--language", "DE"], [], ["--language", "de", "--only", "Search"]):
        assert CliRunner().invoke(main, ["build", spec_path, *options]).exit_code == 0
    assert "Spielaufbau" in " ".join(read_page_texts("output/spec-de/print-and-play.pdf"))
    assert "SUCHE" in read_page_texts("output/spec-de/reprint/cards.pdf")[0]
    assert "Setting up" in " ".join(read_page_texts("output/spec/print-and-play.pdf"))


@pytest.mark.slow
def test_english_build_does_not_import_babel(write_file, tmp_path):
    spec_path = write_file(f"{MUSEUM_PATH.read_text('utf-8')}\nlanguage: en\nwords: {{guard: zombie}}")
    script = "import boardgen, sys; boardgen.build(*sys.argv[1:]); print('babel' in sys.modules)"
    process = subprocess.run(
        [sys.executable, "-c", script, spec_path, tmp_path], cwd=ROOT, capture_output=True, text=True
    )
    assert process.stdout == "False\n"


@pytest.mark.slow
def test_generated_center_destination_is_translated():
    game = boardgen.load(ROOT / "layouts/drowned-bell.yaml", language="de")
    with record_page_texts():
        _, kit = render_kit_files(plan_kit(game))
    assert "Zentrum (Ort)" in " ".join(iter_texts(kit.print_shop_pages["board"].shapes))
