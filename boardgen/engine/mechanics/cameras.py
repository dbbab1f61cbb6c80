"""Cameras, which watch a set of nodes at each step of a cycle until an item disables them."""

import math

from boardgen.engine.events import CameraSawPlayer, Event
from boardgen.engine.level import Level
from boardgen.engine.mechanic import GuardController, Mechanic
from boardgen.engine.state import State


class CamerasMechanic(Mechanic):
    def __init__(self, level: Level, guard_controller: GuardController) -> None:
        super().__init__(level, guard_controller)
        self._period = math.lcm(*(len(camera.views) for camera in level.cameras))
        self._watched_nodes = {node for camera in level.cameras for view in camera.views for node in view}

    @staticmethod
    def is_enabled(level: Level) -> bool:
        return bool(level.cameras)

    def on_look(self, state: State, events: list[Event]) -> State:
        if state.player not in self._watched_nodes:
            return state
        for camera in self.level.cameras:
            view = camera.views[state.camera_tick % len(camera.views)]
            if state.player in view and camera.disabled_by not in state.items:
                events.append(CameraSawPlayer(camera.name))
                return self.guard_controller.raise_alert(state._replace(seen=True), events)
        return state

    def on_guards_move(self, state: State) -> State:
        return state._replace(camera_tick=(state.camera_tick + 1) % self._period)
