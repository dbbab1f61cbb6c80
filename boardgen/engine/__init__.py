"""The game rules, which import only the standard library.

Pass a `Level` to `load_level`, then call `create_initial_state`, `get_legal_moves` and `apply_move`.
"""

from boardgen.engine.level import Level
from boardgen.engine.loaded_level import LoadedLevel, load_level
from boardgen.engine.mechanic import Move, Throw
from boardgen.engine.round_sequence import apply_move, create_initial_state, get_legal_moves
from boardgen.engine.state import GuardState, State

__all__ = [
    "GuardState",
    "Level",
    "LoadedLevel",
    "Move",
    "State",
    "Throw",
    "apply_move",
    "create_initial_state",
    "get_legal_moves",
    "load_level",
]
