"""The mechanics that both play modes share."""

from boardgen.engine.level import Level
from boardgen.engine.mechanic import Mechanic
from boardgen.engine.mechanics.cameras import CamerasMechanic
from boardgen.engine.mechanics.catching import CatchingMechanic
from boardgen.engine.mechanics.exits import ExitsMechanic
from boardgen.engine.mechanics.goals import GoalsMechanic
from boardgen.engine.mechanics.items import ItemsMechanic
from boardgen.engine.mechanics.noise import NoiseMechanic
from boardgen.engine.mechanics.round_limit import RoundLimitMechanic
from boardgen.engine.mechanics.speed import SpeedMechanic

# In the order in which their hooks run.
MECHANICS: tuple[type[Mechanic], ...] = (
    GoalsMechanic,
    ExitsMechanic,
    CatchingMechanic,
    ItemsMechanic,
    CamerasMechanic,
    NoiseMechanic,
    SpeedMechanic,
    RoundLimitMechanic,
)


def get_enabled_mechanics(level: Level) -> list[type[Mechanic]]:
    return [mechanic for mechanic in MECHANICS if mechanic.is_enabled(level)]
