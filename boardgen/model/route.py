"""`Route`, one entry of the routing table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Route:
    """The next step from one node for a guard who follows one patrol's arrows."""

    to: str | None  # None on a sentry's post, a destination, or the far end of a beat
    distance: int | None  # to the color's nearest node; None if a guard cannot reach one
    white: bool = False  # whether the white (default) arrow represents this color here
    back: str | None = None  # the target of the hollow (return) arrow on a beat
