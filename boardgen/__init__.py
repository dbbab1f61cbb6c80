"""Turn a short map spec into a print-and-play stealth game whose guards run themselves.

These names are the public API, as docs/python.md describes them. All submodules are private.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardgen.api import BuildResult, ExportResult, PlaytestResult, build, check, export, load, playtest, route
    from boardgen.diagnostics.errors import Problem, SpecError
    from boardgen.match import Match
    from boardgen.model.game import Game
    from boardgen.model.route import Route
    from boardgen.simulation.round_view import GuardView, Round

__version__ = "0.1.0"
__all__ = [
    "BuildResult",
    "ExportResult",
    "Game",
    "GuardView",
    "Match",
    "PlaytestResult",
    "Problem",
    "Round",
    "Route",
    "SpecError",
    "build",
    "check",
    "export",
    "load",
    "playtest",
    "route",
]
_MODULE_BY_NAME = {
    "Match": "match",
    "Game": "model.game",
    "Problem": "diagnostics.errors",
    "SpecError": "diagnostics.errors",
    "GuardView": "simulation.round_view",
    "Round": "simulation.round_view",
    "Route": "model.route",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import `name` on first use, so that `boardgen --help` loads no submodule."""
        if name not in __all__:
            raise AttributeError(f"module 'boardgen' has no attribute '{name}'")
        return getattr(importlib.import_module(f"boardgen.{_MODULE_BY_NAME.get(name, 'api')}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
