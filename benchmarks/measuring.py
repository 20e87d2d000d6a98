"""Time and memory."""

import statistics
import time
import tracemalloc
from collections.abc import Callable

Job = Callable[[], object]


def seconds(*jobs: Job, repeats: int = 5) -> list[float]:
    """The median time of each job, with the jobs taking turns."""

    def once(job: Job) -> float:
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return [
        statistics.median(times) for times in zip(*([once(job) for job in jobs] for _ in range(repeats)), strict=True)
    ]


def peak_mb(job: Job) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
