"""Tests that a studio worker delivers results, cancels outdated jobs and survives failures."""

import multiprocessing.connection
import os
import threading
from functools import partial
from queue import Queue

import pytest

from boardgen.studio.server.workers import JobFailure, Worker

pytestmark = pytest.mark.slow
TIMEOUT_SECONDS = 60


def send_messages(messages, send_result):
    for message in messages:
        send_result(message)


def send_large_results_forever(send_result):
    send_result("started")
    while True:
        send_result(bytes(1_000_000))


def run_forever(send_result):
    send_result(os.getpid())
    threading.Event().wait()


def raise_error(_send_result):
    raise ValueError("bad value")


def exit_process(_send_result):
    os._exit(1)


def run_job(worker, job, result_count=1):
    """Submit `job`, and return its first `result_count` results that are not bytes."""
    results = Queue()
    worker.submit(job, lambda result: isinstance(result, bytes) or results.put(result))
    return [results.get(timeout=TIMEOUT_SECONDS) for _ in range(result_count)]


def test_worker_survives_cancellation_and_failures_until_stopped():
    worker = Worker()
    try:
        assert run_job(worker, send_large_results_forever) == ["started"]
        assert run_job(worker, partial(send_messages, [1, 2]), result_count=2) == [1, 2]
        assert run_job(worker, raise_error) == [JobFailure("ValueError('bad value')")]
        assert run_job(worker, exit_process) == [JobFailure("its process ended, perhaps for lack of memory")]
        assert "pickle" in run_job(worker, partial(send_messages, threading.Lock()))[0].reason
        [process_id] = run_job(worker, run_forever)
        [process] = [child for child in multiprocessing.active_children() if child.pid == process_id]
    finally:
        worker.stop()
    assert multiprocessing.connection.wait([process.sentinel], TIMEOUT_SECONDS)
