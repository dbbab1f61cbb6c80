"""Runs an import: reads the file, normalizes the map, and writes and validates the spec text."""

from dataclasses import dataclass
from pathlib import Path

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SpecError, format_count, make_spec_error
from boardgen.files.atomic_writes import create_files, write_file
from boardgen.importers.diagram import Diagram, ImportLog
from boardgen.importers.formats.detection import read_map_file
from boardgen.importers.formats.tiled.reader import TileMap
from boardgen.importers.normalize.hex_grid import make_hex_grid
from boardgen.importers.normalize.node_map import normalize_diagram
from boardgen.importers.normalize.patrols import find_patrols
from boardgen.importers.spec_writer import AUTO_PATROLS, format_grid_sections, format_map_sections, format_spec
from boardgen.importers.summary import format_edge_counts, format_node_counts, format_room_counts
from boardgen.loading import load_game
from boardgen.model.game import Game
from boardgen.solver.proof import prove_mission
from boardgen.spec.schema.json_schema import build_schema_file_if_missing
from boardgen.spec.serialization import format_patrols_section


@dataclass(frozen=True)
class ImportOptions:
    page: str | None = None
    one_way: bool = False
    walls: frozenset[int] = frozenset()
    pits: frozenset[int] = frozenset()


@dataclass(frozen=True)
class ImportResult:
    text: str
    summary: str
    warnings: tuple[str, ...]


def get_base_name(path: Path) -> str:
    """Return the file name without format suffixes: `keep` for keep.drawio and keep.drawio.png."""
    return path.stem.removesuffix(".drawio").removesuffix(".excalidraw")


def import_file(path: Path, options: ImportOptions) -> ImportResult:
    """Convert the file at `path` to spec text, writing nothing. Raise SpecError if the file has no map."""
    log = ImportLog(str(path))
    source_map = read_map_file(path, options.page, log)
    if isinstance(source_map, TileMap):
        return _import_hex_map(path, source_map, options, log)
    return _import_node_map(path, source_map, options, log)


def _import_hex_map(path: Path, tile_map: TileMap, options: ImportOptions, log: ImportLog) -> ImportResult:
    if options.one_way:
        log.warn("--one-way does nothing on a hex map")
    grid = make_hex_grid(tile_map, options.walls, options.pits, log)
    counts = [
        format_count(grid.hex_count, "hex", "hexes"),
        *format_room_counts(grid.rooms),
        *format_node_counts(grid.nodes),
    ]
    text, game = _insert_proposed_patrols(path, _build_spec_text(path, format_grid_sections(grid), log))
    return _make_result_with_proposals(text, game, counts, log)


def _import_node_map(path: Path, diagram: Diagram, options: ImportOptions, log: ImportLog) -> ImportResult:
    if options.walls or options.pits:
        log.warn("--wall and --pit do nothing here, since they are for Tiled maps")
    node_map = normalize_diagram(diagram, options.one_way, log)
    patrols = find_patrols(node_map, log)
    counts = [format_count(len(node_map.nodes), "node"), format_count(len(node_map.edges), "path")]
    counts += format_room_counts(node_map.rooms)
    counts += format_edge_counts(node_map.edges.values())
    counts += format_node_counts(node_map.nodes)
    if node_map.vision:
        counts.append(f"vision {node_map.vision}")
    text = _build_spec_text(path, format_map_sections(node_map, patrols), log)
    if patrols:
        _load_spec_text(path, text)  # the largest maps can exceed a spec's limit on values
        return _make_result(text, [*counts, format_count(len(patrols), "patrol")], log)
    if all(edge.passability.guards for edge in node_map.edges.values()):
        return _make_result_with_proposals(*_insert_proposed_patrols(path, text), counts, log)
    try:
        text, game = _insert_proposed_patrols(path, text)
        _load_spec_text(path, text)  # explicit patrols are validated more strictly than `auto`
    except SpecError as error:
        log.warn(f"proposed no patrols: {error.problems[0].message}")
        text = _build_spec_text(path, format_map_sections(node_map, None), log)
        _load_spec_text(path, text)  # an error unrelated to patrols still fails the import
        return _make_result(text, [*counts, "no patrols"], log)
    return _make_result_with_proposals(text, game, counts, log)


def _build_spec_text(path: Path, sections: list[list[str]], log: ImportLog) -> str:
    text = format_spec(path.name, get_base_name(path), sections, log.warnings)
    if len(text.encode()) > limits.SPEC_BYTES:
        raise make_spec_error(log.location, "the spec would be over the limit of 5 MB; shorten the names")
    return text


def _load_spec_text(path: Path, text: str) -> Game:
    return load_game(Path(f"the spec made from {path.name}"), text.encode())


def _insert_proposed_patrols(path: Path, text: str) -> tuple[str, Game]:
    game = _load_spec_text(path, text)
    return text.replace(f"\n{AUTO_PATROLS}\n", "\n".join(["", *format_patrols_section(game), ""])), game


def _make_result_with_proposals(text: str, game: Game, counts: list[str], log: ImportLog) -> ImportResult:
    if game.mission.has_mission_page and (proof := prove_mission(game.mission)).is_warning:
        log.warnings.append(proof.message)
    return _make_result(text, [*counts, format_count(len(game.map.patrols), "proposed patrol")], log)


def _make_result(text: str, counts: list[str], log: ImportLog) -> ImportResult:
    return ImportResult(text, ", ".join(counts), tuple(log.warnings))


def save_spec(text: str, path: Path, force: bool) -> None:
    """Write `text` to `path` atomically. Raise FileExistsError if `path` exists, unless `force` is set."""
    if force:
        write_file(path, text.encode())
        create_files(path.parent, build_schema_file_if_missing(path.parent))
    else:
        create_files(path.parent, {path.name: text.encode()} | build_schema_file_if_missing(path.parent))
