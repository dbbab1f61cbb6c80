"""The rulebook text of the mechanics that both play modes share."""

from boardgen.model.mission import Mission
from boardgen.rulebook.mechanic_text import MechanicText
from boardgen.rulebook.mechanics.cameras import CamerasText
from boardgen.rulebook.mechanics.catching import CatchingText
from boardgen.rulebook.mechanics.exits import ExitsText
from boardgen.rulebook.mechanics.goals import GoalsText
from boardgen.rulebook.mechanics.hiding import HidingText
from boardgen.rulebook.mechanics.items import ItemsText
from boardgen.rulebook.mechanics.noise import NoiseText
from boardgen.rulebook.mechanics.passages import PassagesText
from boardgen.rulebook.mechanics.round_limit import RoundLimitText
from boardgen.rulebook.mechanics.speed import SpeedText
from boardgen.rulebook.mechanics.stars import StarsText
from boardgen.rulebook.mechanics.vision import VisionText

# In the order in which they are printed.
MECHANIC_TEXTS: tuple[type[MechanicText], ...] = (
    GoalsText,
    ExitsText,
    CatchingText,
    ItemsText,
    PassagesText,
    HidingText,
    CamerasText,
    NoiseText,
    VisionText,
    SpeedText,
    RoundLimitText,
    StarsText,
)


def get_mechanic_texts(mission: Mission) -> list[MechanicText]:
    return [text_type(mission) for text_type in MECHANIC_TEXTS if text_type.is_enabled(mission)]
