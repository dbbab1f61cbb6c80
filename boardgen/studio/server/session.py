"""The studio's session for one spec, which watches its files, saves edits and starts worker jobs."""

import threading
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from boardgen.diagnostics.errors import SpecError
from boardgen.files.atomic_writes import create_files, replace_file
from boardgen.layout.marks import NodeBoard
from boardgen.model.mission import Difficulty
from boardgen.spec.yaml.parser import read_spec_bytes
from boardgen.spec.yaml.patching import YamlEditError
from boardgen.studio.canvas.board_to_spec import convert_to_spec_positions
from boardgen.studio.edits.dispatch import EditResult, apply_edit, apply_requested_edit
from boardgen.studio.edits.nodes import write_positions
from boardgen.studio.edits.removals import describe_removals, find_removals
from boardgen.studio.history import History, HistoryStep, rebase_step
from boardgen.studio.merge.specs import MergeConflict
from boardgen.studio.new_spec import FileContents
from boardgen.studio.preview.kit_preview import KitPreview
from boardgen.studio.request_body import RequestBody
from boardgen.studio.server.file_watcher import FileWatcher
from boardgen.studio.server.job_manager import JobManager
from boardgen.studio.server.jobs import SpecSnapshot
from boardgen.studio.spec_sources import SpecSource, compute_digest, read_sources

_POLL_INTERVAL_SECONDS = 0.03


def _make_stale_file_error(path: Path) -> YamlEditError:
    return YamlEditError(f"{path.name} has changed since this was drawn")


def _read_bytes_or_empty(path: Path) -> bytes:
    try:
        return read_spec_bytes(path)
    except SpecError:
        return b""


class Session:
    def __init__(self, spec_path: Path, allowed_directories: Iterable[Path] = ()) -> None:
        self.spec_path = spec_path
        self.allowed_directories = tuple(allowed_directories)
        self.lock = threading.Condition()  # guards the fields below; notified on each state change
        self.render_lock = threading.Lock()  # reportlab and pdfium are not thread-safe
        # Both counters start from the clock, so that a page from an earlier run never appears up to date.
        self.version = time.time_ns() // 1_000_000  # incremented when the files change
        self.sequence_number = self.version  # incremented on any state change
        self.sources: dict[str, SpecSource] = {}
        self.history = History()
        self.jobs = JobManager(self.lock, self._notify_clients)
        self._watcher = FileWatcher()
        self._watcher.add_paths([spec_path])
        self._stop_event = threading.Event()

    def watch_files(self) -> None:
        """Poll the files, and reload once they are stable, since some editors truncate before writing."""
        self.reload_if_changed()
        previous_signatures = self._watcher.read_signatures()
        while not self._stop_event.wait(_POLL_INTERVAL_SECONDS):
            signatures = self._watcher.read_signatures()
            if signatures == previous_signatures and self._watcher.has_changes:
                self.reload_if_changed()
            previous_signatures = signatures

    def stop(self) -> None:
        self._stop_event.set()
        with self.lock:
            self.lock.notify_all()
        self.jobs.stop_workers()

    def wait_until(self, condition: Callable[[], bool], timeout: float) -> None:
        """Block until `condition` holds, `timeout` seconds pass or the session stops. Requires `lock`."""
        self.lock.wait_for(lambda: condition() or self._stop_event.is_set(), timeout)

    @property
    def is_blank(self) -> bool:
        """Whether the spec is still empty or missing, so that the designer must choose a starter."""
        root_source = self.sources[""]
        return not root_source.raw.strip() and (self.spec_path.is_file() or not root_source.parsed)

    def reload_if_changed(self) -> None:
        """Reload the files if they were changed externally, without waiting for the next poll."""
        with self.lock:
            is_changed = any(_read_bytes_or_empty(source.path) != source.raw for source in self.sources.values())
            if is_changed or self._watcher.has_changes or not self.sources:
                self._reload_sources(may_rescale=True)

    def _reload_sources(self, may_rescale: bool, priority_mission: str = "") -> None:
        self._watcher.record_signatures()
        self.sources = read_sources(self.spec_path, self.allowed_directories, self.sources, may_rescale)
        self._publish_version(priority_mission)

    def _publish_version(self, priority_mission: str) -> None:
        self.version += 1
        root_source = self.sources[""]
        self.jobs.restart_jobs(
            SpecSnapshot(self.spec_path, root_source.raw, self.allowed_directories), self.sources, priority_mission
        )
        self._notify_clients(frozenset(root_source.resolver.requested_paths))

    def _notify_clients(self, referenced_files: frozenset[Path] = frozenset()) -> None:
        self._watcher.add_paths(referenced_files)
        self.sequence_number += 1
        self.lock.notify_all()

    def resolve_mission_name(self, name: str) -> str:
        """Return `name`, or a campaign's first mission if `name` is empty or no longer exists."""
        return name if name and name in self.sources else next(filter(None, self.sources), "")

    def wait_for_preview(self) -> KitPreview:
        """Block until the current version of the files is built, and return its preview."""
        with self.lock:
            self.reload_if_changed()
            self.lock.wait_for(lambda: self.jobs.is_built)
            if self.jobs.problems or not self.jobs.preview:
                raise YamlEditError(self.jobs.problems[0].message)
            return self.jobs.preview

    def _get_requested_source(self, body: RequestBody) -> tuple[str, SpecSource]:
        """Return the mission name and source for `body`. Raise YamlEditError if its `version` is stale."""
        self.reload_if_changed()
        mission_name = body.get_string("mission") if body.has_key("mission") else ""
        if body.get_int("version") != self.version or mission_name not in self.sources:
            raise _make_stale_file_error(self.sources.get(mission_name, self.sources[""]).path)
        return mission_name, self.sources[mission_name]

    def _write_step(self, step: HistoryStep) -> None:
        if not replace_file(step.path, step.before, step.after):
            raise _make_stale_file_error(step.path)

    def _save_source(self, mission_name: str, source: SpecSource) -> None:
        step = HistoryStep(source.path, self.sources[mission_name].raw, source.raw)
        if step.before == step.after:
            return
        self._write_step(step)
        self.history.record_step(step)
        self.sources[mission_name] = source
        self._watcher.record_signatures(source.path, source.path.resolve())
        is_campaign = bool(source.parsed and source.parsed.mission_paths)
        if is_campaign or _read_bytes_or_empty(source.path) != source.raw:
            self._reload_sources(may_rescale=False)
        else:
            self._publish_version(mission_name)

    def apply_edit(self, body: RequestBody) -> EditResult:
        with self.lock:
            mission_name, source = self._get_requested_source(body)
            result = apply_requested_edit(source, body)
            self._save_source(mission_name, result.source)
            return result

    def move_board_nodes(self, digest: str, board_positions: Mapping[str, complex], mission_name: str) -> EditResult:
        """Move nodes to `board_positions` on the board with `digest`, and write missing positions."""
        with self.lock:
            self.reload_if_changed()
            mission_name = self.resolve_mission_name(mission_name)
            source = self.sources[mission_name]
            preview = self.jobs.preview and self.jobs.preview.get_board(mission_name)
            if not preview or not preview.digest == digest == compute_digest(source.raw):
                raise _make_stale_file_error(source.path)
            layout = preview.plan.map
            if not layout or not isinstance(layout.board, NodeBoard):
                raise YamlEditError("only the nodes of a node board can be moved")
            game = preview.game
            if not board_positions.keys() <= game.nodes.keys():
                raise YamlEditError("the spec has no such node")
            marks = layout.board.marks
            layout_positions = {
                name: marks.nodes[name].position for name, node in game.nodes.items() if node.position is None
            }
            positions = convert_to_spec_positions(game.map, marks, layout_positions | dict(board_positions))
            result = apply_edit(source, lambda edit: write_positions(edit, positions), affects_gameplay=False)
            self._save_source(mission_name, result.source)
            return result

    def undo_or_redo(self, is_undo: bool) -> tuple[str, list[str]]:
        """Undo or redo one edit. Return the name of the mission that it was in, and notes for the user.

        An edit that conflicts with an external change is refused. If the request is repeated while the file
        is unchanged, that edit is dropped from the history and the next one is applied.
        """
        with self.lock:
            self.reload_if_changed()
            history = self.history
            steps, opposite_stack = (
                (history.undo_stack, history.redo_stack) if is_undo else (history.redo_stack, history.undo_stack)
            )
            command = "Undo" if is_undo else "Redo"
            if not steps:
                raise YamlEditError(f"there is nothing to {command.lower()}")
            notes = []
            if history.pop_conflicting_step(steps, _read_bytes_or_empty(steps[-1].path)):
                notes.append(f"{command} skipped the edit that conflicts with your change.")
                if not steps:
                    self._notify_clients()
                    return "", notes
            path = steps[-1].path
            mission_name = next((name for name, source in self.sources.items() if source.path == path), "")
            raw = _read_bytes_or_empty(path)
            try:
                step = rebase_step(steps[-1], raw, replace(self.sources[mission_name], path=path))
            except MergeConflict as conflict:
                history.last_conflict = steps[-1], raw
                raise YamlEditError(
                    f"line {conflict.line_number} of {path.name} was changed in another program, and "
                    f"{conflict.reason}. Revert that change, or choose {command} again to skip this edit"
                ) from None
            self._write_step(step)
            steps.pop()
            opposite_stack.append(step.invert())
            self._reload_sources(may_rescale=False, priority_mission=mission_name)
            return mission_name, notes

    def create_spec(self, files: FileContents) -> None:
        """Write the initial text of a blank spec, and the other `files` that it needs."""
        with self.lock:
            self.reload_if_changed()
            if not self.is_blank:
                raise YamlEditError(f"{self.spec_path.name} is no longer blank")
            directory = self.spec_path.parent
            # An example that was chosen, undone and chosen again already has its files on disk.
            new_files = {name: data for name, data in files.items() if not _has_content(directory / name, data)}
            spec_bytes = new_files.pop(self.spec_path.name)
            create_files(directory, new_files if self.spec_path.exists() else {**new_files, self.spec_path.name: b""})
            step = HistoryStep(self.spec_path, self.sources[""].raw, spec_bytes)
            self._write_step(step)
            self.history.record_step(step)
            self.sources = {"": replace(self.sources[""], parsed=None)}
            self._reload_sources(may_rescale=True)

    def request_advice(self, body: RequestBody, target: Difficulty | None) -> None:
        with self.lock:
            mission_name, source = self._get_requested_source(body)
            if not (source.parsed and source.is_complete and source.parsed.game.map.has_objective):
                raise YamlEditError("the mission is not finished enough to be played")
            if not source.parsed.game.map.patrols:
                raise YamlEditError("a playtest needs a patrol")
            self.jobs.request_advice(mission_name, source, target)
            self._notify_clients()

    def apply_advice(self, body: RequestBody) -> list[str]:
        """Save one of the advised changes, and return notes on what it removed."""
        with self.lock:
            mission_name, source = self._get_requested_source(body)
            advice = self.jobs.advice.get(mission_name)
            raw = dict(enumerate(advice.patched_specs if advice else ())).get(body.get_int("number"))
            if not raw or not source.parsed:
                raise YamlEditError("that advice is not for the mission as it is now")
            partial_spec = source.parse_bytes(raw)
            self._save_source(mission_name, source.with_content(raw, partial_spec))
            return describe_removals(find_removals(source.parsed.game.mission, partial_spec.game.mission))


def _has_content(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data
