"""Collects every piece of furniture into a dictionary that is keyed by name."""

from boardgen.artwork.scenery.furniture import dungeon, house, office, outdoors, station
from boardgen.artwork.scenery.furniture_canvas import FurniturePiece

FURNITURE_BY_NAME = {
    member.name: member
    for module in (house, office, station, dungeon, outdoors)
    for member in vars(module).values()
    if isinstance(member, FurniturePiece)
}
