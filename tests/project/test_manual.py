"""Tests that the manual matches the code: its specs load, and its commands and programs run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

import boardgen
from boardgen.cli import main
from boardgen.model import colors, print_settings
from boardgen.spec.schema import keys
from boardgen.spec.sections.cards import column_roles
from docs import make_tables
from tests.support import diagrams
from tests.support.project_files import MANUAL_PAGES, MANUAL_TEXT, MUSEUM_PATH, ROOT


def read_doc_page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def find_code_spans(text):
    """Return the inline code spans of `text`, plus each key in a span such as `{count: 24}`."""
    prose = re.sub(r"(?s)```.*?```", "", text)
    spans = set()
    for code in re.findall(r"`([^`]+)`", prose):
        code = " ".join(code.split())
        spans.add(code)
        spans.update(re.findall(r"([\w-]+):", code))
    return spans


def run_command(command_line):
    """Run `command_line` and return its stdout. The `studio` command never exits, so --help is appended."""
    arguments = shlex.split(command_line.split(" > ")[0], comments=True)[1:]
    if arguments[0] == "studio":
        arguments.append("--help")
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0, (command_line, result.output)
    return result.stdout.replace("\\", "/")


def read_shell_blocks(page):
    return "".join(re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.DOTALL))


def find_commands(page):
    return re.findall(r"(?m)^boardgen .*", read_shell_blocks(page))


PAGES_WITH_COMMANDS = [page for page in MANUAL_PAGES if page.stem != "typing" and find_commands(page)]
YAML_SNIPPETS = re.findall(r"```yaml\n(.*?)```", MANUAL_TEXT, re.DOTALL)


def test_manual_commands_specs_and_links_are_extracted():
    """Verify the extraction patterns, so that the tests that use them cannot pass vacuously."""
    assert {"README", "spec"} <= {page.stem for page in PAGES_WITH_COMMANDS}
    assert len(YAML_SNIPPETS) > 10
    assert "hexes.md" in find_link_targets(ROOT / "docs/spec.md")


@pytest.mark.parametrize("page", PAGES_WITH_COMMANDS, ids=lambda page: page.name)
@pytest.mark.slow
def test_documented_commands_succeed(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if "boardgen new game" not in read_shell_blocks(page):
        shutil.copy(MUSEUM_PATH.with_stem("tiny"), "game.yaml")
    two_node_diagram = diagrams.make_drawio_model(
        diagrams.make_drawio_shape("a", "A"),
        diagrams.make_drawio_shape("b", "B", 90),
        diagrams.make_drawio_edge("a", "b"),
    )
    Path("keep.drawio").write_text(diagrams.make_mxfile(Hall=two_node_diagram, Cellar=two_node_diagram))
    Path("cave.tmx").write_text(diagrams.make_tmx(diagrams.make_tmx_layer([[1, 1, 3], [1, 1, 12], [7, 8, 9]])))
    for line in find_commands(page):
        assert run_command(line)


@pytest.mark.slow
def test_typing_tutorial_output_matches_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    spec, checked_line_count = Path("vault.yaml"), 0
    for block_language, text in re.findall(
        r"```(\w+)\n(.*?)```", (ROOT / "docs/typing.md").read_text("utf-8"), re.DOTALL
    ):
        if block_language == "yaml":
            spec.write_text(text)
        elif block_language == "diff":
            old, new = ("".join(re.findall(rf"(?m)^\{sign}(.*\n)", text)) for sign in "-+")
            assert old in spec.read_text()
            spec.write_text(spec.read_text().replace(old, new))
        else:
            command, *expected_lines = text.removeprefix("$ ").splitlines()
            output = run_command(command)
            assert [line for line in expected_lines if line not in output] == []
            checked_line_count += len(expected_lines)
    assert checked_line_count > 5


def test_generated_tables_and_types_are_up_to_date():
    stale_paths = [path for path, text in make_tables.generate_files().items() if path.read_text("utf-8") != text]
    assert stale_paths == [], "run `make docs`"


def test_every_section_has_table_or_is_described_in_prose():
    table_names = {name for name, _ in make_tables.TABLE_PATTERN.findall(MANUAL_TEXT)}
    assert {"commands", "generate-flags"} <= table_names
    # These sections' keys are a subset of another table's.
    shared_tables = {
        "beat": "patrol",
        "destination": "patrol",
        "patrol deck": "pursuit-deck",
        "search deck": "pursuit-deck",
    }
    prose_pages = {"pursuit weights": "rules.md", "search weights": "rules.md", "set-ups": "missions.md"}
    for section in keys.list_sections():
        if section.name in prose_pages:
            assert set(section.key_names) <= find_code_spans(read_doc_page(prose_pages[section.name]))
        else:
            table_name = shared_tables.get(section.name, section.name.replace(" ", "-"))
            assert table_name in table_names
            assert set(section.key_names) <= {key.name for key in make_tables.list_key_tables()[table_name]}


@pytest.mark.parametrize(
    ("page", "names"),
    [
        (
            "cards.md",
            [header for groups in column_roles.HEADERS_BY_ROLE.values() for group in groups for header in group],
        ),
        ("spec.md", colors.PATROL_COLORS),
        ("spec.md", colors.PATROL_SYMBOLS),
        ("printing.md", print_settings.PAPER_SIZES),
        ("printing.md", print_settings.CARD_SIZES),
        ("printing.md", print_settings.DUPLEX_MODES),
    ],
    ids=["headers", "inks", "symbols", "papers", "cards", "duplex"],
)
def test_every_named_option_value_is_documented(page, names):
    assert set(names) - find_code_spans(read_doc_page(page)) == set()


def test_every_public_python_name_is_documented():
    documented_names = {code.partition("(")[0] for code in find_code_spans(read_doc_page("python.md"))}
    assert set(boardgen.__all__) - documented_names == set()


def test_every_flag_spelling_is_documented():
    spellings = {flag for command in main.commands.values() for option in command.params for flag in option.opts}
    documented_names = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", read_doc_page("commands.md")))
    assert {flag for flag in spellings if flag.startswith("-")} <= documented_names


@pytest.mark.parametrize("snippet", YAML_SNIPPETS, ids=lambda text: text[:12])
@pytest.mark.slow
def test_manual_specs_are_valid(write_file, snippet):
    for image_name in ("plan.png", "coin.png", "back.png"):
        write_file((ROOT / "tests/specs/plan.png").read_bytes(), image_name)
    for font in ("Display.ttf", "Body.ttf", "Body-Bold.ttf"):
        write_file((ROOT / "boardgen/typography/fonts/DejaVuSans.ttf").read_bytes(), font)
    write_file(re.search(r"```csv\n(.*?)```", MANUAL_TEXT, re.DOTALL)[1], "items.csv")
    spec = yaml.safe_load(snippet)
    for mission in spec.get("missions", ()):
        write_file((ROOT / "layouts" / mission).read_bytes(), mission)
    warnings = boardgen.check(
        write_file(
            snippet
            if spec.keys() & {"paths", "hex", "tiles", "missions"}
            else yaml.safe_load(MUSEUM_PATH.read_text()) | spec
        )
    )
    assert [warning for warning in warnings if "collides" in warning] == []


@pytest.mark.slow
def test_python_examples_run(tmp_path, monkeypatch, capsys):
    (tmp_path / "layouts").mkdir()
    (tmp_path / "layouts/museum.yaml").write_bytes(MUSEUM_PATH.read_bytes())
    monkeypatch.chdir(tmp_path)
    for program in re.findall(r"```python\n(.*?)```", MANUAL_TEXT, re.DOTALL):
        exec(program)
    assert capsys.readouterr().out.startswith("E\n")


def find_link_targets(page):
    return re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))


@pytest.mark.parametrize("page", MANUAL_PAGES, ids=lambda page: page.name)
def test_link_targets_exist(page):
    assert [target for target in find_link_targets(page) if not (page.parent / target).exists()] == []
