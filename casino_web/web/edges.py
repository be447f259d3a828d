"""House edges for pages that must not wait: one background thread works each out once."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from casino_web.engine.rules import Rules
from casino_web.engine.tables import TABLES
from casino_web.odds.edge import expected_return

_worker = ThreadPoolExecutor(1, "edges")


@lru_cache(maxsize=256)
def _job(rules: Rules) -> Future[float]:
    return _worker.submit(expected_return, rules)


def known_return(rules: Rules) -> float | None:
    """The expected return if it is ready. If not, it soon will be."""
    job = _job(rules)
    return job.result() if job.done() else None


def work_out_all() -> list[Future[float]]:
    return [_job(table.rules) for table in TABLES.values()]
