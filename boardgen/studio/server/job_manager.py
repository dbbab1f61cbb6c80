"""Submits jobs to the workers and stores their results, discarding those for an old spec version."""

import threading
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from boardgen.diagnostics.errors import Problem
from boardgen.model.mission import Difficulty
from boardgen.studio import messages
from boardgen.studio.preview.kit_preview import KitPreview
from boardgen.studio.server import jobs
from boardgen.studio.server.jobs import AdviceJobResult, BuildJobResult, ProofJobResult, SpecSnapshot
from boardgen.studio.server.workers import JobFailure, ResultCallback, Worker
from boardgen.studio.spec_sources import SpecSource, make_internal_error_problem


class JobManager:
    """Callers must hold `lock`. After each result, `notify` is called with the files that the job read."""

    def __init__(self, lock: threading.Condition, notify: Callable[[frozenset[Path]], None]) -> None:
        self._lock = lock
        self._notify = notify
        self._build_worker = Worker()
        self._proof_worker = Worker()
        self._advice_worker: Worker | None = None  # started on the first advice request
        self._snapshot: SpecSnapshot | None = None
        self.revision = 0  # the number of finished builds
        self.preview: KitPreview | None = None  # of the last successful build
        self.preview_revision = 0
        self.problems: tuple[Problem, ...] = ()  # of the last build
        self.is_built = False  # whether the last build is of the current spec
        self.proof_by_mission: dict[str, messages.Proof] = {}
        self.advice: dict[str, AdviceJobResult] = {}

    def restart_jobs(self, snapshot: SpecSnapshot, sources: Mapping[str, SpecSource], priority_mission: str) -> None:
        """Discard the old results, and build and prove `snapshot`, starting with `priority_mission`."""
        self._snapshot = snapshot
        self.is_built = False
        self.proof_by_mission = {}
        self.advice = {}
        if self._advice_worker:
            self._advice_worker.cancel()
        games = {
            name: source.parsed.game
            for name, source in sorted(sources.items(), key=lambda entry: entry[0] != priority_mission)
            if source.parsed and source.is_complete and source.has_canvas
        }
        self._proof_worker.submit(
            partial(jobs.run_proof_job, games), self._make_callback(partial(self._store_proof, list(games)))
        )
        self._build_worker.submit(
            partial(jobs.run_build_job, snapshot), self._make_callback(partial(self._store_build, snapshot.path))
        )

    def request_advice(self, mission_name: str, source: SpecSource, target: Difficulty | None) -> None:
        assert self._snapshot
        pending_result = AdviceJobResult({"is_working": True, "target": target})
        self.advice = {mission_name: pending_result}

        def store_advice(result: AdviceJobResult | JobFailure) -> None:
            if isinstance(result, JobFailure):
                result = AdviceJobResult({"headline": "The playtest failed.", "detail": result.reason})
            if self.advice.get(mission_name) is pending_result:
                self.advice[mission_name] = result

        self._advice_worker = self._advice_worker or Worker()
        self._advice_worker.submit(
            partial(jobs.run_advice_job, self._snapshot, mission_name, source, target),
            self._make_callback(store_advice),
        )

    def stop_workers(self) -> None:
        """Stop all workers. The caller must not hold the lock, because a worker may be waiting for it."""
        for worker in filter(None, (self._build_worker, self._proof_worker, self._advice_worker)):
            worker.stop()

    def _make_callback(self, store_result: ResultCallback) -> ResultCallback:
        """Wrap `store_result` so that it is skipped once the spec has changed."""
        snapshot = self._snapshot

        def handle_result(result: object) -> None:
            with self._lock:
                if self._snapshot is snapshot:
                    store_result(result)
                    self._notify(result.referenced_files if isinstance(result, BuildJobResult) else frozenset())

        return handle_result

    def _store_build(self, path: Path, result: BuildJobResult | JobFailure) -> None:
        if isinstance(result, JobFailure):
            result = BuildJobResult(None, (make_internal_error_problem(path, result.reason),))
        self.revision += 1
        self.is_built = True
        self.problems = result.problems
        if result.preview:
            self.preview = result.preview
            self.preview_revision = self.revision

    def _store_proof(self, mission_names: list[str], result: ProofJobResult | JobFailure) -> None:
        if isinstance(result, ProofJobResult):
            self.proof_by_mission[result.mission] = result.data
            return
        failure: messages.Proof = {
            "standing": "unknown",
            "words": f"the search failed: {result.reason}",
            "is_final": True,
        }
        self.proof_by_mission = {
            name: {**self.proof_by_mission.get(name, failure), "is_final": True} for name in mission_names
        }
