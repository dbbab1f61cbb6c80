"""Lookup of the printed arrows and pips. Guards follow only these, never the full routing table."""

from collections.abc import Mapping
from dataclasses import dataclass

from boardgen.engine.state import GuardState


@dataclass(frozen=True)
class ArrowTable:
    solid_arrows: Mapping[str, Mapping[str, str]]  # the target by color, then by node
    hollow_arrows: Mapping[str, Mapping[str, str]]  # likewise, for the return half of a beat
    white_arrows: Mapping[str, str]  # the target by node
    pips: Mapping[str, str]  # the nearest patrol of each node that is on none
    patrols_by_node: Mapping[str, tuple[str, ...]]
    unreachable_colors: Mapping[str, tuple[str, ...]]  # by patrol; vents and windows can disconnect patrols

    def uses_white_arrow(self, node: str, color_name: str) -> bool:
        """Return whether the white (default) arrow represents `color_name` at `node`."""
        return color_name not in self.patrols_by_node[node] and node not in self.solid_arrows[color_name]

    def follow_arrow(self, guard: GuardState, color_name: str) -> GuardState:
        if self.uses_white_arrow(guard.node, color_name):
            return GuardState(guard.number, self.white_arrows[guard.node])
        solid_target = self.solid_arrows[color_name].get(guard.node)
        hollow_target = self.hollow_arrows[color_name].get(guard.node)
        if hollow_target and (guard.reversed_beat == color_name or not solid_target):
            return GuardState(guard.number, hollow_target, color_name)
        return GuardState(guard.number, solid_target or guard.node)

    def get_alert_color(self, alert_node: str, guard_color: str) -> str:
        """Return the color whose arrows a guard of `guard_color` follows during an alert on `alert_node`."""
        colors = self.patrols_by_node[alert_node] or (self.pips[alert_node],)
        if guard_color in colors or colors[0] in self.unreachable_colors[guard_color]:
            return guard_color
        return colors[0]
