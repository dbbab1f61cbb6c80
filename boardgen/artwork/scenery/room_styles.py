"""Infers the type of each room, and chooses its ground texture and furniture from that type."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import NamedTuple

from boardgen.layout.hexes.marks import HexRoom
from boardgen.layout.rooms.floor_plan import RoomMark
from boardgen.model.game import Game
from boardgen.model.rooms import Room
from boardgen.model.theme import Theme


class RoomType(NamedTuple):
    """Space-separated lists. `textures` and `pieces` (of furniture) are in order of preference."""

    keywords: str  # matched against a room's name
    textures: str
    pieces: str


_CORRIDOR_TYPE = RoomType(
    "corridor passage hallway tunnel landing balcony stairs",
    "",
    "plant bench urns statue lockers tanks brazier weapons",
)
# Rooms that match no keyword cycle through these types, skipping any whose first piece the theme lacks.
_INDOOR_TYPES = (
    RoomType("lobby bank banking foyer tellers", "marble", "counter bench plant sofa statue"),
    RoomType("control command bridge radio comms ops", "panels", "console scanner servers table lockers"),
    RoomType("crypt tomb tombs ossuary catacombs grave", "stone", "tomb brazier statue chest bones"),
    RoomType("dining banquet ballroom", "parquet boards", "dining fireplace plant showcase feast table"),
    RoomType("library study archive archives records", "carpet boards", "bookcase desk armchairs globe cabinets"),
    RoomType("vault strongroom treasury treasure safe hoard", "metal checks", "gold safe deposits chest"),
    RoomType("lab laboratory infirmary sickbay medical", "tiles", "laboratory scanner tanks table cauldron"),
    RoomType("armoury armory guardroom guard barracks", "cobbles", "weapons feast barrels lockers bunks desk"),
    RoomType("quarters bunks dormitory cabin cabins crew", "rubber carpet", "bunks lockers mess bed"),
    RoomType("music salon parlour parlor drawing lounge", "boards carpet", "piano armchairs sofa fireplace rug"),
    RoomType("chapel shrine temple sanctum throne", "checks marble", "altar statue brazier bench"),
    RoomType("bedroom bedchamber chamber nursery guest", "carpet", "bed chest armchairs fireplace bunks rug"),
    RoomType("cell cells prison jail gaol dungeon kennel", "earth stone", "cage barrels brazier straw bones"),
    RoomType("gallery museum exhibition atrium", "marble parquet", "showcase fossil statue urns globe bench rug"),
    RoomType("office offices manager security", "carpet parquet", "desk cabinets table plant safe papers"),
    RoomType("plant boiler engine power reactor generator switch", "concrete metal", "generator tanks servers"),
    RoomType("kitchen galley mess canteen", "checks rubber tiles", "stove mess table feast cauldron barrels"),
    RoomType("greenhouse conservatory hydroponics orangery", "tiles", "hydroponics plant fountain bench tanks"),
    RoomType("billiard billiards games smoking", "parquet", "billiards sofa fireplace bookcase"),
    RoomType(
        "store stores cellar pantry cargo hangar garage storage", "stone concrete metal", "crates barrels drums chest"
    ),
)
_NON_DEFAULT_INDOOR_TYPES = (
    _CORRIDOR_TYPE,
    RoomType("bath baths bathhouse bathroom washroom cloakroom laundry", "tiles", "bath plant lockers bench puddle"),
    RoomType("server servers computer data", "metal", "servers console desk cable"),
    RoomType("airlock lock", "metal", "lockers tanks crates"),
    RoomType("hall entrance reception", "checks marble stone", "statue feast sofa plant brazier table lockers"),
    RoomType("cave cavern grotto lair", "earth", "boulders mushrooms crystals bones"),
)
_FALLBACK_PIECES = "crates barrels cabinets servers chest"  # if the theme has none of a type's pieces
_GENERIC_TYPE = RoomType("", "", "")
_OUTDOOR_TYPES = (
    RoomType("garden gardens lawn park orchard", "grass", "fountain flowerbed tree pond hedge bush bench leaves"),
    RoomType("yard alley street road drive parking", "paving gravel", "van car well snowcat crates drums planter"),
    RoomType("courtyard court terrace balcony square", "paving cobbles", "fountain well planter bench bush"),
)
_PIECES_BY_BACKDROP = {
    "lawn": "tree bush hedge flowerbed pond",
    "street": "car taxi van planter",
    "drifts": "snowcat dish floe solar drums",
    "snow": "snowcat dish floe solar drums",
    "rock": "boulders crystals mushrooms",
    "stars": "planet satellite",
}


@dataclass(frozen=True)
class RoomStyle:
    texture: str
    color: str
    pieces: tuple[str, ...]  # in order of preference
    is_corridor: bool = False
    is_backdrop: bool = False


def choose_room_styles(game: Game, rooms: Sequence[RoomMark | HexRoom]) -> list[RoomStyle]:
    """Give all parts of a named room one style, and vary the other rooms as far as the theme allows."""
    theme = game.theme
    inferred_types = [_infer_room_type(game, room_mark.room, room_mark.is_corridor) for room_mark in rooms]
    default_types = [room_type for room_type in _INDOOR_TYPES if room_type.pieces.split()[0] in theme.furniture]
    default_types.sort(key=lambda room_type: room_type in inferred_types)
    type_cycle = cycle(default_types or [_GENERIC_TYPE])
    # Count the fixed textures first, so that the other rooms avoid them.
    texture_counts = Counter(room_mark.room.ground for room_mark in rooms if room_mark.room.ground)
    texture_counts.update(
        theme.outdoors[0] for room_mark in rooms if room_mark.room.is_outdoor and not room_mark.room.is_named
    )
    styles_by_name: dict[str, RoomStyle] = {}
    styles = []
    for room_mark, inferred_type in zip(rooms, inferred_types):
        room = room_mark.room
        if room.is_named and room.name in styles_by_name:
            styles.append(styles_by_name[room.name])
            continue
        room_type = inferred_type or next(type_cycle)
        texture = room.ground or _choose_texture(room, room_type, theme, texture_counts)
        texture_counts[texture] += 1
        pieces = _filter_available_pieces(room_type.pieces, theme)
        if not pieces and not room.is_outdoor and room_type is not _GENERIC_TYPE:
            pieces = _filter_available_pieces(_FALLBACK_PIECES, theme)
        styles.append(RoomStyle(texture, theme.get_ground_color(texture), pieces, room_type is _CORRIDOR_TYPE))
        if room.is_named:
            styles_by_name[room.name] = styles[-1]
    return styles


def _filter_available_pieces(names: str, theme: Theme) -> tuple[str, ...]:
    return tuple(name for name in names.split() if name in theme.furniture)


def _infer_room_type(game: Game, room: Room, is_corridor: bool) -> RoomType | None:
    """Infer the type from the room's name, then its shape, then its node labels, then its texture."""
    room_types = _OUTDOOR_TYPES if room.is_outdoor else (*_INDOOR_TYPES, *_NON_DEFAULT_INDOOR_TYPES)
    if room.is_named and (room_type := _match_room_type(room.name, room_types)):
        return room_type
    if is_corridor:
        return _CORRIDOR_TYPE
    labels = [game.nodes[name].label or "" for name in room.nodes if name in game.nodes]
    if room_type := _match_room_type(
        " ".join(labels), [room_type for room_type in room_types if room_type is not _CORRIDOR_TYPE]
    ):
        return room_type
    for room_type in room_types:
        if room.ground in room_type.textures.split() and room_type.pieces.split()[0] in game.theme.furniture:
            return room_type
    return _GENERIC_TYPE if room.is_outdoor else None


def _match_room_type(text: str, room_types: Sequence[RoomType]) -> RoomType | None:
    words = re.findall(r"\w+", text.lower())
    return next((room_type for word in words for room_type in room_types if word in room_type.keywords.split()), None)


def _choose_texture(room: Room, room_type: RoomType, theme: Theme, texture_counts: Counter[str]) -> str:
    if room_type is _CORRIDOR_TYPE:
        return theme.corridors
    if room.is_outdoor and not room.is_named:
        return theme.outdoors[0]
    theme_textures = theme.outdoors if room.is_outdoor else theme.indoors
    suitable_textures = [texture for texture in room_type.textures.split() if texture in theme_textures]
    return min(suitable_textures or theme_textures, key=lambda texture: texture_counts[texture])


def get_backdrop_style(theme: Theme) -> RoomStyle:
    """Return a style with only the furniture that suits the backdrop `theme.outside`."""
    pieces = _filter_available_pieces(_PIECES_BY_BACKDROP.get(theme.outside, ""), theme)
    return RoomStyle(theme.outside, theme.get_ground_color(theme.outside), pieces, is_backdrop=True)


def is_unsuitable_for_texture(texture: str, piece_name: str) -> bool:
    """Return whether exactly one of `piece_name` and `texture` belongs in outer space."""
    return (piece_name in _PIECES_BY_BACKDROP["stars"].split()) != (texture == "stars")
