"""Exports card sheets and a saved object for Tabletop Simulator (TTS)."""

import hashlib
import json
import math
from typing import Any
from urllib.parse import quote

from PIL import Image

from boardgen.exporters.job import ExportJob, make_file_stem, slugify
from boardgen.graphics.backends.png import PixelSize, compute_pixel_size, encode_png
from boardgen.graphics.shapes import Drawing
from boardgen.kit.components.boards import get_board_title
from boardgen.kit.components.decks import DrawnCard, DrawnDeck, DrawnFace
from boardgen.kit.components.flat_tokens import FlatToken, build_flat_tokens
from boardgen.model.print_settings import CARD_SIZES

type TtsObject = dict[str, Any]
_MAX_SHEET_COLUMNS = 10
_MAX_SHEET_ROWS = 7
_MAX_SIDE_PIXELS = 4096
_DPI = 300
_MM_PER_UNIT = 29.0  # assuming that a card at scale 1 is poker size
# The estimated shorter side of each object type at scale 1, in TTS units.
_UNSCALED_SIDE_BY_TYPE = {"Custom_Board": 17.0, "Custom_Tile": 2.0, "Custom_Token": 3.5}
_TILE_TYPES = {"box": 0, "circle": 2}
_OBJECT_GAP = 0.6


def export_tts(job: ExportJob) -> None:
    tokens = build_flat_tokens(job.plan)
    decks = job.decks
    job.total_count = sum(
        len(deck.cards) + (1 if len(deck.unique_backs) == 1 else len(deck.cards)) for deck in decks.values()
    ) + len(job.boards)
    job.total_count += sum(2 if token.back else 1 for token in tokens)
    builder = _ObjectBuilder(job)
    rows = [
        [(builder.make_board(name, drawing), drawing) for name, (drawing, _) in job.boards.items()],
        [(builder.make_deck(name, deck), deck.unique_backs[0].draw_portrait(0)) for name, deck in decks.items()],
        [entry for index, token in enumerate(tokens, 1) for entry in builder.make_tokens(index, token)],
    ]
    saved_object = {"SaveName": job.plan.game.title, "ObjectStates": _arrange_in_rows(rows)}
    stem = f"{slugify(job.plan.game.title) or 'game'}-object"
    job.files[f"{stem}.json"] = (json.dumps(saved_object, indent=1) + "\n").encode()


def _make_object(object_type: str, nickname: str, scale: float, is_face_down: bool = False) -> TtsObject:
    rotation = {"rotX": 0, "rotY": 180, "rotZ": 180 if is_face_down else 0}
    scaling = {"scaleX": round(scale, 3), "scaleY": 1, "scaleZ": round(scale, 3)}
    return {
        "Name": object_type,
        "Nickname": nickname,
        "Transform": {"posX": 0, "posY": 1.5, "posZ": 0, **rotation, **scaling},
    }


def _arrange_in_rows(rows: list[list[tuple[TtsObject, Drawing]]]) -> list[TtsObject]:
    """Return the objects of `rows` as one list, positioned without overlap. Long rows wrap."""
    max_width = max([24.0, *(drawing.size[0] / _MM_PER_UNIT for row in rows for _, drawing in row)])
    z_offset = 0.0
    for row in rows:
        left = row_depth = 0.0
        for tts_object, drawing in row:
            width, height = (side / _MM_PER_UNIT for side in drawing.size)
            if left and left + width > max_width:
                left = 0
                z_offset = z_offset + row_depth + _OBJECT_GAP
                row_depth = 0
            tts_object["Transform"] |= {"posX": round(left + width / 2, 3), "posZ": round(-z_offset - height / 2, 3)}
            left = left + width + _OBJECT_GAP
            row_depth = max(row_depth, height)
        z_offset += row_depth + 2 * _OBJECT_GAP
    return [tts_object for row in rows for tts_object, _ in row]


class _ObjectBuilder:
    def __init__(self, job: ExportJob) -> None:
        self.job = job
        self.sheet_count = 0

    def add_image_file(self, stem: str, image: Image.Image) -> str:
        """Add `image` to the job and return its URL. The name has a content hash, as TTS caches by URL."""
        data = encode_png(image, _DPI)
        name = f"{stem}-{hashlib.sha256(data).hexdigest()[:8]}.png"
        self.job.files[name] = data
        if self.job.base_url:
            return f"{self.job.base_url.rstrip('/')}/{quote(name)}"
        return (self.job.output_directory.resolve() / name).as_uri()

    def add_drawing(self, stem: str, drawing: Drawing, transparent: bool = False) -> str:
        target_dpi = 2 * _DPI if transparent else _DPI
        dpi = min(target_dpi, (_MAX_SIDE_PIXELS - 1) * 25.4 / max(drawing.size))
        (image,) = self.job.render_images([(drawing, compute_pixel_size(drawing, dpi))], transparent)
        return self.add_image_file(stem, image)

    def make_board(self, name: str, drawing: Drawing) -> TtsObject:
        scale = drawing.size[1] / _MM_PER_UNIT / _UNSCALED_SIDE_BY_TYPE["Custom_Board"]
        custom_image = {
            "ImageURL": self.add_drawing("-".join(filter(None, map(slugify, name.split("/")))), drawing),
            "ImageSecondaryURL": "",
            "WidthScale": round(drawing.size[0] / drawing.size[1], 4),
        }
        nickname = get_board_title(name)
        if self.job.plan.missions:
            mission_plan = self.job.plan.missions[name.split("/")[1]]
            nickname = f"{mission_plan.game.title} · {nickname}"
        return _make_object("Custom_Board", nickname, scale) | {"CustomImage": custom_image}

    def make_tokens(self, index: int, token: FlatToken) -> list[tuple[TtsObject, Drawing]]:
        stem = "token-" + make_file_stem(f"{index:02}", token.name)
        object_type = "Custom_Token" if token.outline == "hex" else "Custom_Tile"
        face_url = self.add_drawing(stem, token.face, transparent=True)
        back_url = self.add_drawing(f"{stem}-back", token.back, transparent=True) if token.back else face_url
        custom_image: TtsObject = {"ImageURL": face_url, "ImageSecondaryURL": back_url}
        if token.outline == "hex":
            custom_image["CustomToken"] = {"Thickness": 0.1, "MergeDistancePixels": 10, "Stackable": False}
        else:
            custom_image["CustomTile"] = {
                "Type": _TILE_TYPES[token.outline],
                "Thickness": 0.1,
                "Stackable": False,
                "Stretch": True,
            }
        scale = min(token.face.size) / _MM_PER_UNIT / _UNSCALED_SIDE_BY_TYPE[object_type]
        return [
            (_make_object(object_type, token.name, scale) | {"CustomImage": custom_image}, token.face)
            for _ in range(token.count)
        ]

    def make_deck(self, stem: str, deck: DrawnDeck) -> TtsObject:
        back_url = (
            self.add_drawing(f"{stem}-back", deck.unique_backs[0].draw_portrait(0))
            if len(deck.unique_backs) == 1
            else None
        )
        scale = max(deck.size) / CARD_SIZES["poker"][1]
        sideways_fields = {"SidewaysCard": True} if deck.size[0] > deck.size[1] else {}
        sheet_by_id: TtsObject = {}
        cards = []
        for start_index in range(0, len(deck.cards), _MAX_SHEET_COLUMNS * _MAX_SHEET_ROWS):
            batch = deck.cards[start_index : start_index + _MAX_SHEET_COLUMNS * _MAX_SHEET_ROWS]
            self.sheet_count += 1
            sheet_entry = {
                str(self.sheet_count): self.make_card_sheet(f"{stem}-sheet-{len(sheet_by_id) + 1}", batch, back_url)
            }
            sheet_by_id |= sheet_entry
            for card_index, card in enumerate(batch):
                card_fields = {"Description": card.text, "CardID": 100 * self.sheet_count + card_index}
                tts_object = _make_object("Card", card.name, scale, is_face_down=True)
                cards.append(tts_object | card_fields | sideways_fields | {"CustomDeck": sheet_entry})
        if len(cards) == 1:  # TTS cannot load a deck of one card
            return cards[0]
        deck_fields = {
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": sheet_by_id,
            "ContainedObjects": cards,
        }
        return _make_object("DeckCustom", deck.name, scale, is_face_down=True) | sideways_fields | deck_fields

    def make_card_sheet(self, stem: str, cards: list[DrawnCard], back_url: str | None) -> TtsObject:
        """Return a `CustomDeck` entry. If `back_url` is None, the backs go in a second, matching sheet."""
        # TTS requires at least two columns and two rows.
        column_count = min(
            _MAX_SHEET_COLUMNS, max(2, math.ceil(math.sqrt(len(cards) * _MAX_SHEET_COLUMNS / _MAX_SHEET_ROWS)))
        )
        row_count = max(2, math.ceil(len(cards) / column_count))
        return {
            "FaceURL": self.add_image_file(
                stem, self.render_card_grid([card.face for card in cards], column_count, row_count)
            ),
            "BackURL": back_url
            or self.add_image_file(
                f"{stem}-backs", self.render_card_grid([card.back for card in cards], column_count, row_count)
            ),
            "NumWidth": column_count,
            "NumHeight": row_count,
            "BackIsHidden": True,
            "UniqueBack": back_url is None,
        }

    def render_card_grid(self, faces: list[DrawnFace], column_count: int, row_count: int) -> Image.Image:
        drawings = [face.draw_portrait(0) for face in faces]
        width, height = drawings[0].size
        pixels_per_mm = min(
            _DPI / 25.4, _MAX_SIDE_PIXELS // column_count / width, _MAX_SIDE_PIXELS // row_count / height
        )
        card_pixel_size: PixelSize = int(width * pixels_per_mm + 1e-6), int(height * pixels_per_mm + 1e-6)
        sheet = Image.new("RGB", (column_count * card_pixel_size[0], row_count * card_pixel_size[1]), "white")
        # Each card is rasterized separately, so that no pixel spills into the adjacent card.
        for index, image in enumerate(self.job.render_images([(drawing, card_pixel_size) for drawing in drawings])):
            row, column = divmod(index, column_count)
            sheet.paste(image, (column * card_pixel_size[0], row * card_pixel_size[1]))
        return sheet
