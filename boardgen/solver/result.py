"""The result of a search for an unseen win."""

from dataclasses import dataclass

from boardgen.engine.mechanic import Moves, Throw

type NodePath = tuple[str, ...]  # the start, then the player's node after each round


def convert_moves_to_path(start: str, moves: Moves) -> NodePath:
    path = [start]
    for move in moves:
        path.append(path[-1] if isinstance(move, Throw) else move)
    return tuple(path)


@dataclass(frozen=True)
class Solution:
    """A sequence of moves that wins without the player being seen."""

    path: NodePath
    throws: tuple[tuple[int, str], ...]  # the round and target node of each coin
    is_shortest: bool  # False if the search ran out of budget

    @property
    def round_count(self) -> int:
        return len(self.path) - 1

    @property
    def moves(self) -> Moves:
        throws = dict(self.throws)
        rounds = enumerate(self.path[1:], 1)
        return tuple(Throw(throws[number]) if number in throws else node for number, node in rounds)


@dataclass(frozen=True)
class SearchResult:
    start: str
    winning_moves: Moves | None
    closest_moves: Moves  # the moves that get closest to completing the goals
    goal_distance: int | None  # moves left after `closest_moves`; None if unreachable
    reached_nodes: tuple[str, ...]  # where the player can end a round unseen
    rounds_searched: int
    is_complete: bool  # if False, the budget ran out and a (shorter) win may have been missed

    @property
    def closest_path(self) -> NodePath:
        return convert_moves_to_path(self.start, self.closest_moves)

    @property
    def goal_path(self) -> NodePath | None:
        """The path up to the last required goal, or None if the goals were not completed."""
        return self.closest_path if self.goal_distance == 0 else None

    @property
    def winning_path(self) -> NodePath | None:
        return None if self.winning_moves is None else convert_moves_to_path(self.start, self.winning_moves)

    @property
    def throws(self) -> dict[int, str]:
        """The target node of each coin thrown in the win, by round number."""
        return {number: move.to for number, move in enumerate(self.winning_moves or (), 1) if isinstance(move, Throw)}
