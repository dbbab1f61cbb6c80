"""The preview of one successful build. Its images and files are rendered lazily."""

import io
import zipfile
from functools import cached_property
from pathlib import Path

from PIL.Image import Image

from boardgen.diagnostics.errors import format_count
from boardgen.graphics.backends.png import rasterize_pages
from boardgen.graphics.backends.svg import render_svg
from boardgen.graphics.shapes import Drawing
from boardgen.i18n.translation import use_locale
from boardgen.kit.assembly import Kit, assemble_kit, make_postprocessor
from boardgen.kit.components.decks import DrawnDeck
from boardgen.kit.pipeline import format_version_label, plan_and_check_kit, render_kit_files
from boardgen.kit.plan import KitPlan
from boardgen.model.game import Game
from boardgen.spec.yaml.parser import read_spec_bytes
from boardgen.studio import messages
from boardgen.studio.preview.board_preview import BoardPreview


def build_preview(game: Game, raw: bytes) -> KitPreview:
    """Build the preview of `game`, or raise SpecError if the kit cannot be built."""
    plan = plan_and_check_kit(game)
    kit = _build_kit(plan)

    def make_board_preview(plan: KitPlan, raw: bytes, stem: str) -> BoardPreview:
        drawing = kit.boards.get(stem)
        with use_locale(game):
            return BoardPreview(plan, raw, render_svg(drawing, plan.game.title) if drawing else b"")

    boards = {
        name: make_board_preview(
            mission_plan, read_spec_bytes(Path(mission_plan.game.location.file)), f"missions/{name}/board"
        )
        for name, mission_plan in plan.missions.items()
    }
    return KitPreview(plan, boards or {"": make_board_preview(plan, raw, "board")}, kit)


def _build_kit(plan: KitPlan) -> Kit:
    with use_locale(plan.game):
        return assemble_kit(plan.with_print_settings(plan.game.print_settings), format_version_label(plan))


def _count_faces(deck: DrawnDeck) -> int:
    return len(deck.unique_backs) + len(deck.cards)


class KitPreview:
    """A kit's preview. It omits the drawings, because they are slow to pickle between processes."""

    def __init__(self, plan: KitPlan, boards: dict[str, BoardPreview], kit: Kit) -> None:
        self.plan = plan
        self.game = plan.game
        self.boards = boards
        self.papers = list(kit.covers_by_paper)
        self.image_count_by_kind = {"sheets": len(kit.pages), "cards": sum(map(_count_faces, kit.decks))}
        self._decks: list[messages.DeckPreview] = [
            {
                "title": f"{deck.name}: {format_count(len(deck.cards), 'card')}",
                "count": _count_faces(deck),
                "backs": len(deck.unique_backs),
                "size": deck.size,
            }
            for deck in kit.decks
        ]

    @cached_property
    def _drawings_by_kind(self) -> dict[str, list[Drawing]]:
        kit = _build_kit(self.plan)
        postprocess = make_postprocessor(self.game)
        faces = (face for deck in kit.decks for face in (*deck.unique_backs, *(card.face for card in deck.cards)))
        with use_locale(self.game):
            return {"sheets": kit.pages, "cards": [postprocess(face.trimmed_drawing) for face in faces]}

    def get_board(self, mission_name: str) -> BoardPreview | None:
        """Return the board of `mission_name`, or the first board if `mission_name` is empty."""
        return self.boards.get(mission_name) if mission_name else next(iter(self.boards.values()))

    def to_json(self, revision: int) -> messages.KitPreview:
        game = self.game
        boards = {name: board.to_json() for name, board in self.boards.items()}
        return {
            **next(iter(boards.values())),
            "missions": [
                {"mission": name, "label": f"{number}. {mission_game.title}", **boards[name]}
                for number, (name, mission_game) in enumerate(game.missions.items(), 1)
            ],
            "revision": revision,
            "title": game.title,
            "warnings": self.plan.warnings,
            "decks": self._decks,
            "sheets": self.image_count_by_kind["sheets"],
            "papers": self.papers,
            "sizes": {"cards": game.print_settings.card_size, "sheets": game.print_settings.sheet.size},
        }

    def render_image(self, kind: str, index: int, width: int) -> Image:
        drawing = self._drawings_by_kind[kind][index]
        size = width, round(width * drawing.size[1] / drawing.size[0])
        with use_locale(self.game):
            [image] = rasterize_pages([(drawing, size)])
        return image

    @cached_property
    def files(self) -> dict[str, bytes]:
        return render_kit_files(self.plan)[0]

    def build_zip(self, directory_name: str) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in self.files.items():
                archive.writestr(f"{directory_name}/{name}", content)
        return buffer.getvalue()
