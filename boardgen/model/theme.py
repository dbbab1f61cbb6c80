"""Board themes: colors, textures and furniture. A spec selects a theme and may override any field."""

from dataclasses import dataclass, replace
from typing import Annotated

from boardgen.model import value_types as types
from boardgen.model.colors import HALO_WHITE, WHITE, get_text_color, mix_colors
from boardgen.model.declarations import Key

THEME_SETTINGS = ("plain", "manor", "bank", "station", "dungeon")
WALL_STYLES = ("solid", "brick", "pillars", "hull", "stone", "outline")
BORDER_STYLES = ("line", "scrolls", "deco", "hazard", "blocks")
PIT_STYLES = ("water", "ice", "chasm")

# Board markings are drawn over these textures, so all are pale.
_GROUND_COLORS = {
    "boards": "#EBD6B3",
    "parquet": "#EFDCBC",
    "tiles": "#DDE9E6",
    "checks": "#F1EDE2",
    "marble": "#EFEBE4",
    "carpet": "#E9D5CF",
    "stone": "#E0DBD0",
    "cobbles": "#D9D6CE",
    "metal": "#DDE4EB",
    "panels": "#EEF1F3",
    "grating": "#DCE2E1",
    "rubber": "#E8E3D6",
    "concrete": "#E1E0DB",
    "earth": "#E2D2B8",
    "grass": "#CBDDAE",
    "gravel": "#E9E0CA",
    "paving": "#E1DED6",
    "snow": "#F1F6FA",
}
# No markings are drawn over these textures.
_BACKDROP_COLORS = {"lawn": "#A9C48A", "street": "#A3A8AE", "drifts": "#C9DEEC", "rock": "#ABA294", "stars": "#1A2340"}
GROUNDS = tuple(_GROUND_COLORS)
BACKDROPS = tuple(_BACKDROP_COLORS)
EXTERIOR_TEXTURES = ("paper", *BACKDROPS, *GROUNDS)


def _split_names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


FURNITURE_SETS = {
    "plain": _split_names("table desk bookcase sofa bed plant cabinets safe crates bench bush tree rug papers"),
    "manor": _split_names(
        "dining piano fireplace bookcase sofa armchairs bed desk billiards stove bath statue showcase plant "
        "fossil urns globe barrels chest tree bush fountain flowerbed hedge bench pond rug leaves papers"
    ),
    "bank": _split_names(
        "counter desk cabinets safe gold deposits table sofa armchairs plant statue showcase bench generator "
        "servers crates car taxi van planter tree fountain papers puddle"
    ),
    "station": _split_names(
        "console bunks lockers servers generator tanks laboratory hydroponics mess scanner stove crates "
        "drums dish snowcat solar floe satellite planet cable puddle"
    ),
    "dungeon": _split_names(
        "tomb altar chest barrels brazier weapons cage feast cauldron statue bookcase crates gold well "
        "boulders mushrooms crystals bones straw puddle"
    ),
}
FURNITURE = tuple(sorted({name for names in FURNITURE_SETS.values() for name in names}))
FURNITURE_NAME = types.EnumType(("none", *FURNITURE_SETS, *FURNITURE))
_GROUND_LIST = types.UnionType(types.EnumType(GROUNDS), types.ListType(types.EnumType(GROUNDS), min_items=1))


@dataclass(frozen=True)
class Theme:
    paper: Annotated[str, Key("paper", types.ColorType())]
    grid: Annotated[str, Key("grid", types.ColorType())]
    frame: Annotated[str, Key("frame", types.ColorType())]
    text: Annotated[str, Key("text", types.ColorType())]
    outline: Annotated[str, Key("outline", types.ColorType())]
    path: Annotated[str, Key("path", types.ColorType())]
    node: Annotated[str, Key("node", types.ColorType())]
    panel: Annotated[str, Key("panel", types.ColorType())]
    """The inks of the marks. `node` is for uncoloured nodes, and `panel` for the legend."""
    accent: Annotated[str, Key("accent", types.ColorType())] = "#2B4162"
    """The ink of the cover and the card backs."""
    setting: Annotated[str, Key("setting", types.EnumType(THEME_SETTINGS))] = "plain"
    """The pictures on the cover, backs and standees: $options."""
    wall: Annotated[str, Key("wall", types.ColorType())] = "#39414F"
    """The walls' ink."""
    trim: Annotated[str, Key("trim", types.ColorType())] = "#B9BFC9"
    """The second ink of the walls, frame and title plaque."""
    wall_style: Annotated[str, Key("wall_style", types.EnumType(WALL_STYLES))] = "solid"
    """$options."""
    border: Annotated[str, Key("border", types.EnumType(BORDER_STYLES))] = "line"
    """The frame and plaque: $options."""
    outside: Annotated[str, Key("outside", types.EnumType(EXTERIOR_TEXTURES))] = "paper"
    """`paper`, `lawn`, `street`, `drifts`, `rock`, `stars`, or any ground."""
    indoors: Annotated[tuple[str, ...], Key("indoors", _GROUND_LIST)] = (
        "boards",
        "tiles",
        "marble",
        "carpet",
        "concrete",
    )
    outdoors: Annotated[tuple[str, ...], Key("outdoors", _GROUND_LIST)] = ("grass", "paving")
    """The grounds for rooms with no `ground` of their own. Nodes in no room stand on the first of `outdoors`."""
    corridors: Annotated[str, Key("corridors", types.EnumType(GROUNDS))] = "concrete"
    """A corridor's ground."""
    runner: Annotated[str | None, Key("runner", types.UnionType(types.EnumType(("none",)), types.ColorType()))] = (
        "#F3F1EA"
    )
    """The ink of a corridor's strip, or `none`."""
    ground_colors: Annotated[tuple[tuple[str, str], ...], Key("grounds", types.MappingType(types.ColorType()))] = ()
    """New inks for grounds and outsides, by name."""
    pit: Annotated[str, Key("pit", types.EnumType(PIT_STYLES))] = "water"
    """A hex pit's filling: $options."""
    furniture: Annotated[
        tuple[str, ...], Key("furniture", types.UnionType(FURNITURE_NAME, types.ListType(FURNITURE_NAME)))
    ] = FURNITURE_SETS["plain"]
    """Sets and single pieces that replace the base's, or `none`."""
    is_scenic: bool = False  # whether a board without rooms also gets scenery
    is_low_ink: bool = False

    @property
    def is_dark(self) -> bool:
        return get_text_color(self.paper) == WHITE

    def get_ground_color(self, ground: str) -> str:
        if ground == "paper":
            return self.paper
        if override := dict(self.ground_colors).get(ground):
            return override
        default = (_GROUND_COLORS | _BACKDROP_COLORS)[ground]
        if not self.is_dark:
            return default
        return mix_colors(self.paper, default, 0.11 if ground in GROUNDS else 0.2)


_CLEAN_THEME = Theme(
    paper="#FFFFFF",
    grid="#FFFFFF",
    frame="#39414F",
    text="#1B1F27",
    outline="#1B1F27",
    path="#8D94A0",
    node="#DDE0E5",
    panel="#F5F4EF",
)


def _make_scenic_theme(setting: str, paper: str) -> Theme:
    return replace(
        _CLEAN_THEME, paper=paper, grid=paper, setting=setting, furniture=FURNITURE_SETS[setting], is_scenic=True
    )


THEMES = {
    "clean": _CLEAN_THEME,
    "blueprint": Theme(
        paper="#12304F",
        grid="#1F4468",
        frame="#BFD8F0",
        text="#F0F6FC",
        outline="#DCEAF7",
        path="#8FB0D0",
        node="#3C6288",
        panel="#0D253E",
        wall="#A9C7E4",
        trim="#3C6288",
        wall_style="outline",
        indoors=("boards", "tiles", "marble", "panels"),
        runner="#1F4468",
    ),
    "manor": replace(
        _make_scenic_theme("manor", "#FAF4E6"),
        frame="#4A2A28",
        path="#85796A",
        node="#F1EADB",
        panel="#FAF4E6",
        accent="#5A2430",
        wall="#7A4436",
        trim="#D9BC7E",
        wall_style="brick",
        border="scrolls",
        outside="lawn",
        indoors=("parquet", "carpet", "boards", "checks", "tiles", "marble", "stone"),
        outdoors=("gravel", "grass", "paving"),
        corridors="boards",
        runner="#E6D9CB",
    ),
    "bank": replace(
        _make_scenic_theme("bank", "#F8F7F1"),
        frame="#17463A",
        path="#767E84",
        node="#ECEDE8",
        panel="#F8F7F1",
        accent="#17463A",
        wall="#2C4640",
        trim="#D6BB72",
        wall_style="pillars",
        border="deco",
        outside="street",
        indoors=("marble", "carpet", "parquet", "checks", "metal", "concrete"),
        outdoors=("cobbles", "paving"),
        corridors="checks",
        runner="#DDE3D6",
        ground_colors=(("carpet", "#D3E0D2"), ("cobbles", "#E3DACB")),
    ),
    "station": replace(
        _make_scenic_theme("station", "#F6F9FB"),
        frame="#16233F",
        path="#74818F",
        node="#E6EBF0",
        panel="#F6F9FB",
        accent="#16233F",
        wall="#3A4C66",
        trim="#EFA35C",
        wall_style="hull",
        border="hazard",
        pit="ice",
        outside="drifts",
        indoors=("panels", "metal", "tiles", "grating", "rubber"),
        outdoors=("snow",),
        corridors="grating",
        runner="#EEF0EE",
        ground_colors=(("tiles", "#D9EBE6"),),
    ),
    "dungeon": replace(
        _make_scenic_theme("dungeon", "#F3ECDC"),
        frame="#3B2F2A",
        path="#7C7366",
        node="#EDE7DA",
        panel="#F3ECDC",
        accent="#3B2F2A",
        wall="#4A433E",
        trim="#C9B68F",
        wall_style="stone",
        border="blocks",
        pit="chasm",
        outside="rock",
        indoors=("stone", "earth", "cobbles", "boards", "checks"),
        outdoors=("earth", "gravel"),
        corridors="cobbles",
        runner="#E6E0D2",
        ground_colors=(("boards", "#DFCFB4"), ("checks", "#E4E1D8")),
    ),
}
LOW_INK_THEME = replace(
    _CLEAN_THEME, paper=HALO_WHITE, grid=HALO_WHITE, wall_style="outline", runner=None, is_low_ink=True
)


def to_low_ink_theme(theme: Theme) -> Theme:
    """Return the low-ink theme with the furniture and setting of `theme`."""
    return replace(LOW_INK_THEME, furniture=theme.furniture, setting=theme.setting)
