"""Declares the JSON that the server sends. docs/make_message_types.py generates web/api-types.d.ts from it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from boardgen.engine.state import Outcome
from boardgen.model.edge_kinds import EdgeKind
from boardgen.model.map import NodeRole, PatrolKind
from boardgen.model.mission import Difficulty
from boardgen.model.topology import Terrain
from boardgen.report.page.messages import Board, BoardGeometry, Frame, NodeGeometry, Point, Replay
from boardgen.solver.proof import ProofStatus


class CanvasNode(NodeGeometry):
    role_key: NodeRole | None
    item: str | None
    hide: bool
    noisy: bool
    inks: Sequence[str]


CanvasEdge = TypedDict(
    "CanvasEdge",
    {"from": str, "to": str, "length": int, "kind": EdgeKind | Literal["wall"], "locked": str | None, "one_way": bool},
)


class GuardStart(TypedDict):
    number: int
    node: str


class Patrol(TypedDict):
    name: str
    ink: str
    text: str
    kind: PatrolKind
    nodes: Sequence[str]
    guards: int
    vision: int | None
    speed: int
    starts: Sequence[GuardStart]


class Camera(TypedDict):
    name: str
    letter: str
    watches: Sequence[Sequence[str]]
    off_with: str | None


class Room(TypedDict):
    name: str
    nodes: Sequence[str]
    outdoor: bool
    ground: str | None
    ink: str
    rings: Sequence[Sequence[Point]]


class Floor(TypedDict):
    name: str
    nodes: Sequence[str]


class Cell(TypedDict):
    name: str
    at: Point
    terrain: Terrain | None


class TodoItem(TypedDict):
    words: str
    tool: str


class CanvasData(BoardGeometry):
    title: str
    scale: str  # changes whenever the canvas's units change
    step: float
    inks: Mapping[Literal["path", "node", "wall", "floor"], str]
    nodes: Sequence[CanvasNode]
    cells: Sequence[Cell]
    paths: Sequence[CanvasEdge]
    patrols: Sequence[Patrol]
    cameras: Sequence[Camera]
    rooms: Sequence[Room]
    floors: Sequence[Floor]
    items: Sequence[str]
    vision: int
    choices: Mapping[Literal["colors", "kinds", "grounds"], Sequence[str]]
    to_do: Sequence[TodoItem]


class SettingBase(TypedDict):
    id: str
    mission: str
    label: str
    about: str
    value: str
    usual: str


class CheckboxSetting(SettingBase):
    control: Literal["tick"]
    is_ticked: bool


class ListSetting(SettingBase):
    control: Literal["list"]
    options: Sequence[str]


class NumberSetting(SettingBase):
    control: Literal["number"]
    range: tuple[int, int]


class TextSetting(SettingBase):
    control: Literal["text", "paragraphs"]


type Setting = CheckboxSetting | ListSetting | NumberSetting | TextSetting


class SettingGroup(TypedDict):
    title: str
    settings: Sequence[Setting]


class Example(TypedDict):
    name: str
    title: str


class StartChoices(TypedDict):
    examples: Sequence[Example]
    mechanics: Sequence[str]
    grades: Sequence[Difficulty]
    nodes: tuple[int, int]


class MissionLabel(TypedDict):
    mission: str
    label: str


class Spec(TypedDict):
    title: str
    choices: StartChoices | None
    missions: Sequence[MissionLabel]
    settings: Sequence[SettingGroup]
    sheet: CanvasData | None


class SpecProblem(TypedDict):
    file: str
    line: int
    column: int
    message: str
    source: str


class MissionElement(TypedDict):
    name: str
    nodes: Sequence[str]
    matters: bool | None


class Interest(TypedDict):
    added: int | None
    dull: str
    parts: Sequence[MissionElement]


class Proof(TypedDict):
    standing: ProofStatus | Literal["no stealth", "no aim"]
    words: str
    is_final: bool
    replay: NotRequired[Replay]
    interest: NotRequired[Interest]


class AdvisedChange(TypedDict):
    change: str
    effect: str
    can_apply: bool


class Advice(TypedDict, total=False):
    is_working: bool
    target: Difficulty | None
    headline: str
    detail: str
    changes: Sequence[AdvisedChange]


class SessionState(TypedDict):
    tick: int
    version: int
    file: str
    spec_id: str  # differs between specs, and stays the same across restarts
    mission: str
    can_undo: bool
    can_redo: bool
    problems: Sequence[SpecProblem]
    is_whole: bool
    proof: Proof | None
    advice: Advice | None
    preview: int  # the revision of the last successful build, or 0
    is_built: bool
    is_fresh: bool
    spec: NotRequired[Spec]


class EditResult(TypedDict):
    notes: Sequence[str]
    made: str | None
    news: SessionState


class PatrolColor(TypedDict):
    name: str
    ink: str


class MapPreview(TypedDict):
    digest: str
    proof: str | None
    proposal: str
    board: Board | None
    colors: Sequence[PatrolColor]
    links: Mapping[str, Sequence[tuple[str, int]]]
    exact: bool
    unplaced: int


class MissionPreview(MapPreview, MissionLabel):
    pass


class DeckPreview(TypedDict):
    title: str
    count: int
    backs: int
    size: Point


class KitPreview(MapPreview):
    revision: int
    missions: Sequence[MissionPreview]
    title: str
    warnings: Sequence[str]
    decks: Sequence[DeckPreview]
    sheets: int
    papers: Sequence[str]
    sizes: Mapping[Literal["cards", "sheets"], Point]


class BuildState(TypedDict):
    revision: int
    file: str
    problems: Sequence[SpecProblem]
    game: KitPreview | None


class VisibleNodes(TypedDict):
    seen: Sequence[str]


class RouteStep(TypedDict):
    node: str
    to: str | None
    distance: int | None
    line: Sequence[Point]


class RouteSteps(TypedDict):
    routes: Sequence[RouteStep]


class Move(TypedDict):
    to: str
    throw: bool


class Hint(Move):
    words: str


class NarrationLine(TypedDict):
    guard: int | None
    words: str


class ReplayedGame(TypedDict):
    rules: str
    frames: Sequence[Frame]
    rounds: Sequence[Sequence[NarrationLine]]
    moves: Sequence[Move]
    aim: str
    outcome: Outcome | None
    was_seen: bool
    alarm: str
    stars: int
    par: int | None
    limit: int | None
    hint: Hint | None


class GameState(ReplayedGame):
    ways: Sequence[str]
