"""Declares the JSON for a board and its replays. docs/make_message_types.py generates board-types.d.ts from it."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

type Point = tuple[float, float]


class NodeGeometry(TypedDict):
    name: str
    code: str
    label: str
    role: str
    at: Point


class GuardColors(TypedDict):
    color: str
    ink: str
    text: str


class BoardGeometry(TypedDict):
    paper: str
    outline: str
    radius: float
    hexagon: Sequence[Point] | None
    guards: Sequence[GuardColors]


class Board(BoardGeometry):
    size: Point
    nodes: Sequence[NodeGeometry]


class HeatLayer(TypedDict):
    title: str
    about: str
    scale: tuple[str, str]
    cells: Sequence[tuple[float, str]]  # a heat from 0 to 1 and a label, for each node in order


class GuardState(TypedDict):
    node: str
    sees: Sequence[str]
    facing: NotRequired[float]
    doing: NotRequired[str]
    card: NotRequired[str]


class Frame(TypedDict):
    round: int
    words: str
    player: str | None
    lives: int
    loot: bool
    head_start: int
    alert: str | None
    countdown: int
    curiosity: str | None
    noise: str | None
    coins: int
    items: Sequence[str]
    goals: Sequence[str]
    filmed: Sequence[str]
    guards: Sequence[GuardState]


class Replay(TypedDict):
    title: str
    frames: Sequence[Frame]
