"""Exact statistics over the common period of several patrols, without iterating over all of it.

Patrol phases are correlated only through the factors that their cycle lengths share. Each cycle
is folded modulo its shared factor, and only the LCM of those factors is iterated.
"""

import math
from collections.abc import Sequence

from boardgen.geometry.polylines import Array
from boardgen.lazy_imports import np

MAX_ROUNDS = 200_000


class PatrolCycles:
    def __init__(self, lengths: Sequence[int]) -> None:
        self.shared_factors = [
            math.gcd(length, math.lcm(*lengths[:index], *lengths[index + 1 :])) for index, length in enumerate(lengths)
        ]
        period = math.lcm(*self.shared_factors)
        self.is_exact = period <= MAX_ROUNDS
        round_indexes = np.arange(min(period, MAX_ROUNDS))
        self._phases = [round_indexes % factor for factor in self.shared_factors]

    def compute_all_true_fraction(self, flags: Sequence[Sequence[bool]]) -> float:
        """Return the fraction of rounds in which the flag of every patrol is true."""
        folded_rows = (np.reshape(row, (-1, factor)).mean(axis=0) for row, factor in zip(flags, self.shared_factors))
        return float(self._align_phases(list(folded_rows)).prod(axis=0).mean())

    def compute_maximin(self, values: Sequence[Sequence[float]]) -> float:
        """Return the maximum over all rounds of the minimum over the patrols' `values`."""
        folded_rows = (np.reshape(row, (-1, factor)).max(axis=0) for row, factor in zip(values, self.shared_factors))
        return float(self._align_phases(list(folded_rows)).min(axis=0).max())

    def _align_phases(self, folded_rows: list[Array]) -> Array:
        return np.array([row[phases] for row, phases in zip(folded_rows, self._phases)])
