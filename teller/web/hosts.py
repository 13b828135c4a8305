"""Many downloads at once, shared fairly among their hosts."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, zip_longest
from typing import TypeVar
from urllib.parse import urlsplit

Job = TypeVar("Job")
Result = TypeVar("Result")


def by_host(
    work: Callable[[Job], Result], jobs: Iterable[Job], url_of: Callable[[Job], str], workers: int
) -> list[Result]:
    """Does the jobs at once, taking the hosts in turn so that no one host has all the workers waiting."""
    queues: dict[str, list[Job]] = defaultdict(list)
    for job in jobs:
        queues[urlsplit(url_of(job)).netloc].append(job)
    in_turn = [job for job in chain.from_iterable(zip_longest(*queues.values())) if job is not None]
    pool = ThreadPoolExecutor(workers)
    try:
        return list(pool.map(work, in_turn))
    finally:
        pool.shutdown(cancel_futures=True)
