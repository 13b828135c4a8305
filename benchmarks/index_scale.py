"""Search in a source as large as the evidence paper's store: `python -m benchmarks.index_scale`.

Words are drawn by Zipf's law. Vectors are drawn around overlapping topics, with variance that falls off by
dimension as a sentence encoder's does. A query is a new draw, and so is no passage's twin.
"""

import argparse
import multiprocessing
import resource
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from teller.embedding import Embedder, Vectors
from teller.evidence.index import SourceIndex, build_index
from teller.evidence.retrieval import candidates
from teller.items import Passage

_WIDTH, _TOPICS, _WORDS, _QUERIES = 384, 5000, 50_000, 200
_SPREAD = (np.arange(_WIDTH) + 8.0) ** -0.5
_CENTRES = np.random.default_rng(0).normal(size=(_TOPICS, _WIDTH)) * _SPREAD


class Drawn(Embedder):
    @property
    def fingerprint(self) -> str:
        return "drawn"

    def embed(self, texts: Sequence[str]) -> Vectors:
        random = np.random.default_rng(sum(map(len, texts)) + int.from_bytes(texts[0][:16].encode()))
        topics = _CENTRES[random.integers(_TOPICS, size=(len(texts), 2))]
        drawn = topics[:, 0] + 0.5 * topics[:, 1] + random.normal(size=(len(texts), _WIDTH)) * _SPREAD
        return (drawn / np.linalg.norm(drawn, axis=1, keepdims=True)).astype(np.float32)


def _texts(count: int, length: int) -> list[str]:
    vocabulary = np.array([f"w{number}x" for number in range(_WORDS)], dtype=object)
    chances = 1 / (np.arange(_WORDS) + 50.0)
    drawn = np.random.default_rng(count).choice(_WORDS, (count, length), p=chances / chances.sum())
    return [" ".join(vocabulary[row]) for row in drawn]


def _build(folder: Path, count: int) -> None:
    passages = [Passage(f"p{n}", f"d{n // 5}", "drawn", text) for n, text in enumerate(_texts(count, 35))]
    started = time.perf_counter()
    build_index(folder, passages, Drawn(""))
    print(
        f"Built in {time.perf_counter() - started:.0f} s, embedding aside; peak {_peak():.1f} GB", flush=True
    )


def _search(folder: Path, count: int) -> None:
    index, texts = SourceIndex(folder), _texts(_QUERIES, 12)
    queries = Drawn("").embed(texts)
    started = time.perf_counter()
    for text, query in zip(texts, queries, strict=True):
        candidates(index, text, query[None], None, -1.0, 30)
    print(f"{1000 * (time.perf_counter() - started) / _QUERIES:.1f} ms a query; peak {_peak():.1f} GB")
    rows = range(count)
    exact = np.hstack([queries @ index.vectors(rows[start : start + 50_000]).T for start in rows[::50_000]])
    found = [
        set(index.nearest(query[None], 10)) & set(np.argsort(-row)[:10])
        for query, row in zip(queries, exact, strict=True)
    ]
    print(f"Recall@10 of exact search: {np.mean([len(each) for each in found]) / 10:.3f}")


def _peak() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passages", type=int, default=423_000)
    count = parser.parse_args().passages
    with tempfile.TemporaryDirectory() as scratch:
        for step in (_build, _search):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                process.submit(step, Path(scratch) / "source" / "index", count).result()


if __name__ == "__main__":
    main()
