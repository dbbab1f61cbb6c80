"""Runs slow jobs in worker processes, where they never block an edit and can be killed."""

import contextlib
import importlib
import math
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

type ResultCallback = Callable[[Any], None]
type Job = Callable[[ResultCallback], None]  # sends each result when ready; jobs and results are pickled
_GRACE_PERIOD_SECONDS = 0.5  # for an outdated job; about the time to start a process
_POLL_INTERVAL_SECONDS = 0.02
_END_OF_JOB = "end of job"
_PRELOADED_MODULES = ("networkx", "numpy", "shapely", "boardgen.studio.server.jobs")
_result_writer: Connection  # set only in a worker process


class JobFailure(NamedTuple):
    """The final result of a job that raised an exception, or whose process exited."""

    reason: str


@dataclass
class _Request:
    job: Job
    callback: ResultCallback
    deadline: float = math.inf  # finite once the request is outdated


def _initialize_process(result_writer: Connection) -> None:
    global _result_writer
    _result_writer = result_writer
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C, and kills this process
    multiprocessing.current_process().daemon = True  # prevents child processes, which a kill would orphan
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    for module_name in _PRELOADED_MODULES:
        importlib.import_module(module_name)


def _exit_with_parent() -> None:
    """Exit when the parent process exits, since a pool's process would wait forever for a killed parent."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _run_job(job: Job) -> None:
    try:
        job(_result_writer.send)
    except Exception as error:  # keep running, since the next edit may fix the error
        _result_writer.send(JobFailure(repr(error)))
    _result_writer.send(_END_OF_JOB)


class Worker:
    """Runs one job at a time. A new job replaces any that is pending or running.

    Results arrive through a pipe, not a future: a job may send several, and a pool hangs if its process is
    killed while it returns a large value.
    """

    def __init__(self) -> None:
        self._request: _Request | None = None
        self._is_stopped = False
        self._dispatcher = ThreadPoolExecutor(1)
        self._start_pool()

    def submit(self, job: Job, callback: ResultCallback) -> None:
        self.cancel()
        self._request = _Request(job, callback)
        with contextlib.suppress(RuntimeError):  # an edit may arrive while the server stops
            self._dispatcher.submit(self._run_request, self._request)

    def cancel(self) -> None:
        if self._request:
            self._request.deadline = time.monotonic() + _GRACE_PERIOD_SECONDS
            self._request = None

    def stop(self) -> None:
        self._is_stopped = True
        self._dispatcher.shutdown(cancel_futures=True)
        self._kill_pool()

    def _start_pool(self) -> None:
        self._result_reader, writer = multiprocessing.Pipe(duplex=False)
        # Forking a process that has threads is unsafe, and Windows cannot fork.
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _initialize_process, (writer,))
        with writer:
            self._startup_future = self._pool.submit(os.getpid)  # a pool starts its process on the first call

    def _kill_pool(self) -> None:
        self._pool.kill_workers()
        with self._result_reader, contextlib.suppress(EOFError, OSError):
            while True:  # the pipe closes when the process has exited
                self._result_reader.recv_bytes()

    def _run_request(self, request: _Request) -> None:
        # Wait for the imports, so that rapid edits do not kill each process before it is ready.
        while not self._is_stopped and not wait([self._startup_future], _POLL_INTERVAL_SECONDS).done:
            pass
        if self._is_stopped or request is not self._request:
            return
        try:
            if self._deliver_results(request):
                return
        except BrokenProcessPool, EOFError, OSError:
            request.callback(JobFailure("its process ended, perhaps for lack of memory"))
        except Exception as error:  # the job or a result could not be pickled or unpickled
            request.callback(JobFailure(repr(error)))
        if not self._is_stopped:
            self._kill_pool()
            self._start_pool()

    def _deliver_results(self, request: _Request) -> bool:
        """Run the job, and pass each result to its callback. Return False if the job must be killed."""
        future = self._pool.submit(_run_job, request.job)
        while not self._is_stopped and time.monotonic() < request.deadline:
            if self._result_reader.poll(_POLL_INTERVAL_SECONDS):
                if (result := self._result_reader.recv()) == _END_OF_JOB:
                    return True
                request.callback(result)
            elif future.done():
                future.result()  # raises if the job never ran
        return False
