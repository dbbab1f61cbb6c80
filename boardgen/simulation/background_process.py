"""Runs one job in a child process, in parallel with the caller."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

# A forked process needs no imports, but forking is safe only on Linux.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"


def has_multiple_cores() -> bool:
    return (os.process_cpu_count() or 1) > 1


@contextmanager
def run_in_background[Result](job: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """Start `job`, and yield a function that waits for its result, or raises its exception.

    Use this only from the command line, because `spawn` re-runs a script that has no main guard.
    """
    with ProcessPoolExecutor(1, multiprocessing.get_context(START_METHOD), _initialize_worker) as executor:
        try:
            # The executor would pickle `job` in another thread, while the caller fills caches inside it.
            yield executor.submit(_run_pickled_job, pickle.dumps(job)).result
        except BaseException:
            executor.kill_workers()  # otherwise Ctrl-C would wait for the job
            raise


def _initialize_worker() -> None:
    # Ctrl-C reaches both processes, and the worker must exit silently.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.disable()  # a job allocates many small objects, and then the process exits
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Exit when the parent exits. A killed parent would otherwise leave the worker waiting for a job forever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_pickled_job(pickled_job: bytes) -> Any:
    return pickle.loads(pickled_job)()
