"""Fast guards, who move twice in a round."""

from boardgen.engine.level import Level
from boardgen.engine.mechanic import Mechanic, MovingGuards


class SpeedMechanic(Mechanic):
    @staticmethod
    def is_enabled(level: Level) -> bool:
        return any(guard.speed > 1 for guard in level.guards)

    def get_extra_steps(self) -> list[MovingGuards]:
        return [frozenset(guard.number for guard in self.level.guards if guard.speed > 1)]
