"""Vectors and a model's answers, kept between runs. Nothing is lost with the file but time."""

import sqlite3
import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from filelock import FileLock

from teller.cognition.protocols import Answer, Answerer, Prompt
from teller.cognition.scorers import at_full_precision
from teller.embedding import Embedder, Vectors
from teller.errors import TellerError
from teller.hashing import content_hash
from teller.pipeline.models import embedder, reader
from teller.workspace import Workspace

_AT_ONCE = 2000
_KEPT_DAYS = 10


@dataclass
class Memory:
    """An `Answerer`, where the desk has a model for findings, and an `Embed`."""

    connection: sqlite3.Connection
    today: int
    embedder: Embedder
    answerer: Answerer | None

    @property
    def model(self) -> Answerer | None:
        return self if self.answerer else None

    @cached_property
    def fingerprint(self) -> str:
        return at_full_precision(self.answerer.fingerprint) if self.answerer else ""

    @cached_property
    def _embedders_fingerprint(self) -> str:
        return self.embedder.fingerprint

    def embed(self, texts: Sequence[str]) -> Vectors:
        def work(places: Sequence[int]) -> list[bytes]:
            return [row.tobytes() for row in self.embedder.embed([texts[at] for at in places]).astype("<f2")]

        keys = [content_hash("vector/1", self._embedders_fingerprint, text) for text in texts]
        flat = np.frombuffer(b"".join(self._recalled(keys, work)), "<f2")
        return flat.reshape(len(texts), -1 if texts else 0).astype(np.float32)

    def answer(self, prompts: Sequence[Prompt]) -> list[Answer]:
        """A prompt that gets no answer raises, since silence would pass for there being no finding."""

        def work(places: Sequence[int]) -> list[bytes]:
            answers = self.answerer.answer([prompts[at] for at in places]) if self.answerer else []
            if unanswered := [each.reason for each in answers if each.value is None]:
                raise ValueError(f"The model gave no answer: {unanswered[0]}")
            return [struct.pack("<d", each.value) for each in answers]

        keys = [content_hash("answer/1", self.fingerprint, vars(prompt)) for prompt in prompts]
        return [Answer(*struct.unpack("<d", each)) for each in self._recalled(keys, work)]

    def _recalled(self, keys: Sequence[str], work: Callable[[Sequence[int]], list[bytes]]) -> list[bytes]:
        """`work` is given the places of the keys that are not known. What it has done outlasts a kill."""
        places = {key: at for at, key in enumerate(keys)}
        values: dict[str, bytes] = {}
        distinct = list(places)
        for start in range(0, len(distinct), _AT_ONCE):
            some = distinct[start : start + _AT_ONCE]
            among = f"key in ({','.join('?' * len(some))})"
            values |= dict(self.connection.execute(f"select key, value from memory where {among}", some))
            missing = [key for key in some if key not in values]
            made = dict(zip(missing, work([places[key] for key in missing]) if missing else [], strict=True))
            with self.connection:
                self.connection.executemany(f"insert into memory values (?, {self.today}, ?)", made.items())
                self.connection.execute(
                    f"update memory set used_on = {self.today} where used_on < {self.today} and {among}", some
                )
            values |= made
        return [values[key] for key in keys]


@contextmanager
def remembering(workspace: Workspace) -> Iterator[Memory]:
    """Held by one process at a time, since two would each start a story for one event."""
    workspace.state.mkdir(parents=True, exist_ok=True)
    path, today = workspace.state / "findings-cache.sqlite", workspace.today().toordinal()
    with FileLock(workspace.state / "findings.lock"), closing(sqlite3.connect(path)) as connection:
        try:
            connection.executescript(
                f"""
                pragma synchronous = normal; pragma journal_mode = wal;
                create table if not exists memory (key text primary key, used_on integer, value blob);
                create index if not exists by_use on memory (used_on);
                delete from memory where used_on < {today - _KEPT_DAYS};
                """
            )
            yield Memory(connection, today, embedder(workspace), reader(workspace, "findings.model"))
        except sqlite3.DatabaseError as error:
            for file in workspace.state.glob(f"{path.name}*"):
                file.unlink()
            raise TellerError(
                f"The cache {path} could not be used ({error}). The next run makes it anew."
            ) from error
