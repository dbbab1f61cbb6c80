"""Sets of nodes as integer bitmasks, so that a search can advance many positions at once."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, reduce
from operator import or_

from boardgen.model.map import Map


def union_masks(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


class NodeBitsets:
    def __init__(self, game_map: Map) -> None:
        self.node_names = list(game_map.nodes)
        self.bit_by_node = {name: 1 << index for index, name in enumerate(self.node_names)}

    def to_mask(self, nodes: Iterable[str]) -> int:
        return sum(self.bit_by_node[name] for name in set(nodes))

    def iter_nodes(self, mask: int) -> Iterator[str]:
        """Yield the nodes in `mask`, in spec order."""
        while mask:
            lowest_bit = mask & -mask
            yield self.node_names[lowest_bit.bit_length() - 1]
            mask ^= lowest_bit

    def make_expander(self, get_successors: Callable[[str], Iterable[str]]) -> Callable[[int], int]:
        """Return a function that maps a bitmask to the union of `get_successors` over its nodes."""
        successor_masks = [self.to_mask(get_successors(name)) for name in self.node_names]

        @cache
        def expand_byte(key: int) -> int:
            # One integer that packs the byte's index and value is a faster cache key than a tuple.
            index, byte = divmod(key, 256)
            return union_masks(successor_masks[8 * index + bit] for bit in range(8) if byte & (1 << bit))

        def expand_mask(mask: int) -> int:
            expanded_mask = 0
            byte_count = (mask.bit_length() + 7) // 8
            for index, byte in enumerate(mask.to_bytes(byte_count, "little")):
                if byte:
                    expanded_mask |= expand_byte(256 * index + byte)
            return expanded_mask

        return expand_mask
