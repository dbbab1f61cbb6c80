"""The state of one export (its inputs, output files and progress), and file name helpers."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from PIL import Image

from boardgen.graphics.backends.png import PixelSize, encode_png, rasterize_pages
from boardgen.graphics.shapes import Drawing
from boardgen.kit.assembly import make_postprocessor
from boardgen.kit.components.boards import DrawingWithBackground, draw_boards
from boardgen.kit.components.decks import DrawnDeck, draw_decks
from boardgen.kit.plan import KitPlan
from boardgen.model.print_settings import Size

type ProgressCallback = Callable[[int, int], None]


def slugify(name: str) -> str:
    """Return `name` in a form that is safe in file names and URLs, but may be empty or not unique."""
    casefolded_name = name.casefold().replace("ł", "l")
    ascii_name = unicodedata.normalize("NFKD", casefolded_name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", ascii_name))[:40].rstrip("-")


def make_file_stem(key: str, name: str) -> str:
    """Return `key` followed by the slug of `name`. `key` distinguishes equal names."""
    return f"{key}-{slugify(name)}".rstrip("-")


def format_inches(size: Size) -> str:
    return f"{size[0] / 25.4:.1f} x {size[1] / 25.4:.1f} in"


@dataclass
class ExportJob:
    plan: KitPlan
    output_directory: Path
    dpi: int
    base_url: str | None
    progress: ProgressCallback | None
    files: dict[str, bytes] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    rendered_count: int = 0
    total_count: int = 0

    @cached_property
    def decks(self) -> dict[str, DrawnDeck]:
        """The drawn decks, by output directory name."""
        return {make_file_stem(f"{number:02}", deck.name): deck for number, deck in enumerate(draw_decks(self.plan), 1)}

    @cached_property
    def boards(self) -> dict[str, DrawingWithBackground]:
        """Every board and mat, by file name without a suffix."""
        plans = self.plan.plans_by_directory.items()
        return {directory + name: board for directory, plan in plans for name, board in draw_boards(plan).items()}

    @cached_property
    def postprocess(self) -> Callable[[Drawing], Drawing]:
        return make_postprocessor(self.plan.game)

    def render_images(
        self, pages: Sequence[tuple[Drawing, PixelSize]], transparent: bool = False
    ) -> Iterator[Image.Image]:
        for image in rasterize_pages([(self.postprocess(drawing), size) for drawing, size in pages], transparent):
            self.rendered_count += 1
            if self.progress:
                self.progress(self.rendered_count, self.total_count)
            yield image

    def add_png_files(
        self, pages_by_file_name: dict[str, tuple[Drawing, PixelSize]], dpi: float, transparent: bool = False
    ) -> None:
        for image, file_name in zip(
            self.render_images(list(pages_by_file_name.values()), transparent), pages_by_file_name
        ):
            self.files[file_name] = encode_png(image, dpi)
