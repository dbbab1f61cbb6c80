"""`ComputedTable`, which keeps the cost of compiling a level linear in the size of its map."""

from collections.abc import Callable, Collection, Iterator, Mapping


class ComputedTable[Key, Value](Mapping[Key, Value]):
    """A read-only mapping that calls `compute_value` on each lookup. The engine caches what it reads often."""

    def __init__(self, keys: Collection[Key], compute_value: Callable[[Key], Value]) -> None:
        self._keys = keys
        self._compute_value = compute_value

    def __getitem__(self, key: Key) -> Value:
        if key not in self._keys:
            raise KeyError(key)
        return self._compute_value(key)

    def __iter__(self) -> Iterator[Key]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
