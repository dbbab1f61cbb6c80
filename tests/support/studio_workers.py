"""Replaces the studio's workers, so that a test starts no process and runs only the jobs that it needs."""

from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

from boardgen.studio.server import job_manager, jobs, workers
from boardgen.studio.server.http_server import serve_studio

JOB_KINDS = {jobs.run_build_job: "build", jobs.run_proof_job: "proof", jobs.run_advice_job: "advice"}


class _WorkerProxy:
    """Forwards each job to `get_worker(kind)`, and discards the job if `get_worker` returns None."""

    def __init__(self, get_worker):
        self._get_worker = get_worker
        self._current_worker = None

    def submit(self, job, callback):
        self._current_worker = self._get_worker(JOB_KINDS[job.func])
        if self._current_worker:
            self._current_worker.submit(job, callback)

    def cancel(self):
        if self._current_worker:
            self._current_worker.cancel()

    stop = cancel


@contextmanager
def patch_workers(get_worker=lambda _kind: None):
    """Make each new session run its jobs on `get_worker(kind)`, which returns None to discard a job."""
    with (
        patch.object(job_manager, "Worker", partial(_WorkerProxy, get_worker)),
        # Finishing an outdated job costs less than restarting its process.
        patch.object(workers, "_GRACE_PERIOD_SECONDS", 10),
    ):
        yield


@contextmanager
def serve_without_jobs(spec, port=0):
    """Serve `spec` with no builds, proofs or advice, and yield the page's URL."""
    with patch_workers(), serve_studio(spec, port) as url:
        yield url
