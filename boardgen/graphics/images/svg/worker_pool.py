"""Runs resvg in other processes, since it holds the interpreter lock and handles no signal while it draws.

ProcessPoolExecutor does not fit, because the Python API draws SVGs too. Its spawn and forkserver start methods
run the caller's script again unless that has a main guard, and fork is unsafe with threads and absent on Windows.
It also fails every pending job when one worker is killed, whereas a timeout here must fail only one image.
"""

import atexit
import pickle
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from boardgen.diagnostics import limits

type _Worker = subprocess.Popen[bytes]

_COMMAND = (sys.executable, "-P", str(Path(__file__).with_name("worker.py")))
_idle_workers: list[_Worker] = []
_busy_workers: set[_Worker] = set()


def render_png_in_worker(*arguments: object) -> bytes:
    """Call `worker.render_png` in a worker process. This is thread-safe.

    Raises ValueError if rendering fails, the worker exits, or `limits.SVG_SECONDS` elapse.
    """
    worker = _acquire_worker()
    assert worker.stdin and worker.stdout
    _busy_workers.add(worker)
    start_time = time.monotonic()
    try:
        pickle.dump((limits.SVG_SECONDS, arguments), worker.stdin)
        worker.stdin.flush()
        response: bytes | str = pickle.load(worker.stdout)
    except OSError, EOFError, pickle.UnpicklingError:
        _stop_worker(worker)
        if time.monotonic() - start_time < limits.SVG_SECONDS:
            raise ValueError(f"resvg ended with exit code {worker.returncode}; save it as PNG") from None
        raise ValueError(f"it takes over the limit of {limits.SVG_SECONDS} seconds; save it as PNG") from None
    except BaseException:
        _stop_worker(worker)
        raise
    finally:
        _busy_workers.discard(worker)
    _idle_workers.append(worker)
    if isinstance(response, str):
        raise ValueError(response)
    return response


def kill_busy_workers() -> None:
    """Kill the workers that other threads are waiting for."""
    for worker in list(_busy_workers):
        worker.kill()


def _acquire_worker() -> _Worker:
    with suppress(IndexError):
        # In a forked child, poll() reports every worker as exited, so two processes never share one.
        while (worker := _idle_workers.pop()).poll() is not None:
            _stop_worker(worker)
        return worker
    return subprocess.Popen(_COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def _stop_worker(worker: _Worker) -> None:
    with suppress(OSError), worker:  # this closes its pipes, and waits for it
        worker.kill()


@atexit.register
def _stop_idle_workers() -> None:
    while _idle_workers:
        _stop_worker(_idle_workers.pop())
