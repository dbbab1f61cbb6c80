"""Items, and the locks that they open."""

from boardgen.engine.events import Event, TookItem
from boardgen.engine.level import Level
from boardgen.engine.mechanic import Mechanic, Moves, Throw
from boardgen.engine.state import State


class ItemsMechanic(Mechanic):
    @staticmethod
    def is_enabled(level: Level) -> bool:
        return bool(level.item_by_node)

    def on_setup(self, state: State) -> State:
        return self.on_arrival(state, [])

    def filter_moves(self, state: State, moves: Moves) -> Moves:
        required_item_by_neighbor = self.level.locks.get(str(state.player))
        if not required_item_by_neighbor:
            return moves
        return tuple(
            move
            for move in moves
            if isinstance(move, Throw)
            or move not in required_item_by_neighbor
            or required_item_by_neighbor[move] in state.items
        )

    def on_arrival(self, state: State, events: list[Event]) -> State:
        item = self.level.item_by_node.get(state.player or "")
        if not item or item in state.items:
            return state
        events.append(TookItem(item))
        return state._replace(items=state.items | {item})
