"""The state of an edit in progress: the spec's document, and the game before the edit."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from boardgen.model.game import Game
from boardgen.spec.yaml.patching import EditableDocument, YamlEditError
from boardgen.spec.yaml.plain_values import KeyPath, PlainValue, iter_children
from boardgen.studio.boards.base import EditableBoard
from boardgen.studio.canvas.transform import CanvasTransform
from boardgen.studio.request_body import RequestBody


@dataclass
class EditContext:
    document: EditableDocument
    game: Game
    board: EditableBoard
    transform: CanvasTransform
    created_name: str | None = None  # of the added or renamed element, which the browser selects
    notes: list[str] = field(default_factory=list)  # messages about side effects
    removals: list[str] = field(default_factory=list)  # descriptions of removals that `find_removals` cannot detect
    floor_by_new_node: dict[str, str] = field(default_factory=dict)
    is_rename: bool = False  # if true, the old name is not reported as a removal
    rerouted_patrol: str | None = None  # the name of a patrol whose route the user asked to replace

    def require_node(self, name: str) -> str:
        if name not in self.game.nodes:
            raise YamlEditError(self.board.missing_node_message.format(name=name))
        return name

    def require_nodes(self, names: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(map(self.require_node, names)))

    def normalize_node_name(self, raw_name: PlainValue) -> str:
        return self.board.normalize_name(str(raw_name))

    def get_node_key_path(self, name: str) -> KeyPath:
        """Return the key path of the node's entry in the document, which need not exist yet."""
        raw_names = (str(key) for key, _ in iter_children(self.document.get("nodes")))
        return "nodes", next((key for key in raw_names if self.normalize_node_name(key) == name), name)

    def iter_edge_rows(self, *keys: str) -> Iterator[tuple[int, frozenset[str]]]:
        """Yield the index and the two end nodes of each edge, wall or door in the list at `keys`."""
        for index, (_, row) in enumerate(iter_children(self.document.get(*keys))):
            fields = dict(iter_children(row))
            ends = (fields.get("from", fields.get(0)), fields.get("to", fields.get(1)))
            yield index, frozenset(map(self.normalize_node_name, ends))

    def remove_edge_rows(self, keys: tuple[str, ...], pairs: Iterable[Iterable[str]]) -> None:
        """Remove each row of the list at `keys` that joins one of `pairs`."""
        removed_pairs = set(map(frozenset, pairs))
        self.document.remove_entries(
            keys, [index for index, ends in self.iter_edge_rows(*keys) if ends in removed_pairs]
        )

    def append_items(self, keys: KeyPath, *items: PlainValue) -> None:
        """Append `items` to the list at `keys`, which may be missing or written as a single item."""
        old_value = self.document.get(*keys)
        if isinstance(old_value, list) and old_value:
            self.document.set_values({(*keys, len(old_value) + index): item for index, item in enumerate(items)})
        elif items:
            self.document.set_value(keys, [old_value, *items] if old_value else list(items))

    def rename_entry(self, section: str, body: RequestBody, used_names: Collection[str]) -> tuple[str, str]:
        """Rename an entry of `section`, and return its old and new names."""
        old_name = body.get_string("name")
        new_name = body.get_name("to")
        if old_name not in dict(iter_children(self.document.get(section))):
            raise YamlEditError(f"the spec has no '{old_name}'")
        if not new_name:
            raise YamlEditError("a name cannot be empty")
        if new_name != old_name and new_name in used_names:
            raise YamlEditError(f"the name '{new_name}' is taken")
        self.document.rename_key((section, old_name), new_name)
        self.created_name = new_name
        self.is_rename = True
        return old_name, new_name


def make_unique_name(prefix: str, used_names: Collection[str]) -> str:
    return next(name for number in count(1) if (name := f"{prefix} {number}") not in used_names)
