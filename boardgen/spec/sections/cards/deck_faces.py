"""Builds the front and back faces of one deck's cards from the rows of its table."""

from boardgen.diagnostics.errors import Problem
from boardgen.model.card_templates import SLOT_PATTERN, CardFace, Template
from boardgen.spec.schema import card_keys
from boardgen.spec.schema.key_reader import read_key
from boardgen.spec.sections.cards.column_roles import IMAGE_FILE_PATTERN, ColumnMapping, normalize_header
from boardgen.spec.sections.cards.deck_styles import (
    fill_missing_back_cells,
    make_card_back_cells,
    read_back_cells,
    select_back_template,
)
from boardgen.spec.sections.cards.slot_binding import (
    CardFaceBuilder,
    SlotColumns,
    bind_slots,
    find_slot_columns,
    validate_template_text,
)
from boardgen.spec.yaml.parser import YamlNode
from boardgen.tables.table_reader import Cell, Row
from boardgen.typography.fonts import text_metrics

type Stats = tuple[tuple[str, str], ...]


class DeckFaceBuilder:
    def __init__(
        self,
        face_builder: CardFaceBuilder,
        front_template: Template,
        back_template: Template | None,
        columns: ColumnMapping,
        back_fields: dict[str, YamlNode],
    ) -> None:
        reader = face_builder.reader
        self.face_builder = face_builder
        self.front_template = front_template
        self.back_template = back_template
        self.columns = columns
        self.back_cells = read_back_cells(reader, back_fields)
        self.bleed = read_key(reader, card_keys.BACK, back_fields, "bleed") or 0
        self.slots_by_template: dict[Template, SlotColumns] = {}
        for face_template in filter(None, (self.front_template, self.back_template)):
            self.slots_by_template[face_template] = bind_slots(reader, face_template, columns, face_builder.context)
            with text_metrics.use_fonts((*text_metrics.get_custom_fonts(), *reader.template_fonts)):
                validate_template_text(reader, face_template)
        if self.back_template and self.back_template is not self.front_template and self.back_template.shows_stats:
            # A back has no stats, so its `stats` slot refers to an ordinary column.
            self.slots_by_template[self.back_template]["stats"] = find_slot_columns(
                "stats", columns, self.back_template
            )
        self.bound_columns = {
            index for slots in self.slots_by_template.values() for indexes in slots.values() for index in indexes
        }
        self.text_columns = {
            index
            for face_template, slots in self.slots_by_template.items()
            for box in face_template.boxes
            for slot in SLOT_PATTERN.findall("".join(box.texts))
            for index in slots.get(slot, ())
        }
        self.shows_stats = front_template.shows_stats
        self.alias_groups = [
            find_slot_columns(normalize_header(slot), columns, front_template) for slot in front_template.aliases
        ]
        self.deck_back = None
        if self.back_cells:
            self.deck_back, problems = self._build_default_back(self.back_cells, "the back")
            reader.problems += problems

    def is_resource_cell(self, index: int, row: Row) -> bool:
        """Return whether cell `index` of `row` only names an image or a color, and is not printed."""
        roles = self.columns.indexes_by_role
        if index in self.text_columns:
            return False
        if index in roles["back"]:
            return bool(IMAGE_FILE_PATTERN.fullmatch(row[index].text))
        return index in self.bound_columns or index in roles["image"]

    def get_slot_columns(self, row: Row) -> set[int]:
        """Return the indexes of the columns of `row` that fill slots. Each slot takes only one alias."""
        unused_columns = set()
        for indexes in self.alias_groups:
            unused_columns |= set(indexes).difference(self.columns.find_filled_columns(row, indexes))
        return self.bound_columns - unused_columns

    def build_card_faces(self, row: Row, name: str, stats: Stats) -> tuple[CardFace, CardFace | None, list[Problem]]:
        """Return the card's front, its back (None if it uses the deck's back), and their errors."""
        owner_name = f"card '{name}'"
        front, problems = self.face_builder.build_face(
            self.front_template,
            self._get_slot_cells(self.front_template, row),
            owner_name,
            stats,
            self._get_overflow_labels(row),
        )
        back = None
        back_problems: list[Problem] = []
        back_cell = self.columns.find_cell(row, "back")
        is_used_by_template = (
            self.back_template and back_cell and [back_cell[1]] in self.slots_by_template[self.back_template].values()
        )
        if back_cell and not is_used_by_template:
            cells = make_card_back_cells(back_cell[0], self.back_cells)
            back, back_problems = self._build_default_back(cells, f"the back of {owner_name}")
        elif self.back_template:
            back, back_problems = self.face_builder.build_face(
                self.back_template, self._get_slot_cells(self.back_template, row), owner_name
            )
        return front, back, problems + back_problems

    def _build_default_back(self, cells: dict[str, Cell], owner_name: str) -> tuple[CardFace, list[Problem]]:
        location = next(iter(cells.values())).location
        return self.face_builder.build_face(
            select_back_template(cells, self.bleed), fill_missing_back_cells(cells, location), owner_name
        )

    def _get_overflow_labels(self, row: Row) -> tuple[tuple[str, str], ...]:
        """Return each slot of the front that can overflow, with the header of the column that fills it."""
        if not self.front_template.has_overflow:
            return ()
        role_indexes = {
            index
            for role, role_columns in self.columns.indexes_by_role.items()
            if role != "type"
            for index in role_columns
        }
        return tuple(
            (slot, self.columns.headers[index].text)
            for slot, indexes in self.slots_by_template[self.front_template].items()
            for index in self.columns.find_filled_columns(row, indexes)[:1]
            if index not in role_indexes
        )

    def _get_slot_cells(self, template: Template, row: Row) -> dict[str, Cell]:
        cell_by_slot = {}
        for slot, indexes in self.slots_by_template[template].items():
            if filled_indexes := self.columns.find_filled_columns(row, indexes):
                cell_by_slot[slot] = Cell(
                    self.columns.format_cells(row, filled_indexes), row[filled_indexes[0]].location
                )
            elif slot != "color":  # an empty color defaults to the deck's
                cell_by_slot[slot] = Cell("", row[0].location)
        return cell_by_slot
