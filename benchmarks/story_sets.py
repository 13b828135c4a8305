"""Public sets of news as accounts, with the event that each is about where that is known."""

import html
import json
import pickle
import re
import zipfile
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np

from benchmarks.news_days import read_news_days
from teller.embedding import Embedder, Vectors
from teller.hashing import content_hash
from teller.stories.records import Account

Labelled = list[tuple[Account, str]]
_KEPT = Path.home() / ".cache" / "teller-benchmarks" / "story-vectors.pickle"
_START = datetime(2020, 1, 1, tzinfo=UTC)
# A page's address and its line of date and time would give its event away.
_FURNITURE = re.compile(
    r"^(?:https? ?:.*|.{0,45}(?:\b20[01]\d\b|\d:\d\d).{0,35}(?<![a-z]\.))\n", re.MULTILINE
)


class KeptVectors:
    """The default embedder, with its vectors kept in a file between runs."""

    def __init__(self, file: Path = _KEPT) -> None:
        self.file, self.embedder = file, Embedder("sentence-transformers/all-MiniLM-L6-v2")
        self.kept: dict[str, Vectors] = pickle.loads(file.read_bytes()) if file.exists() else {}
        self.saved = len(self.kept)

    def __call__(self, texts: Sequence[str]) -> Vectors:
        if missing := sorted({text for text in texts if text not in self.kept}):
            self.kept.update(zip(missing, self.embedder.embed(missing), strict=True))
        return np.array([self.kept[text] for text in texts])

    def save(self) -> None:
        if len(self.kept) > self.saved:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.file.write_bytes(pickle.dumps(self.kept))


def in_order(labelled: Labelled) -> Labelled:
    return sorted(labelled, key=lambda each: (each[0].published_at, each[0].article_id))


def _account(key: str, outlet: str, title: str, text: str, at: datetime) -> Account:
    return Account(content_hash("benchmark", key), outlet, title, text, at, at)


def _within_a_day(key: str, start: datetime) -> datetime:
    return start + timedelta(minutes=int(content_hash("minute", key), 16) % 1440)


def allsides(data: Path, *, spread: bool = True) -> Labelled:
    """An article has only its story's time, which is a strong hint. `spread` moves it by up to 12 hours."""
    (file,) = (data / "allsides_neus").glob("*.jsonl")
    labelled = []
    for story in map(json.loads, file.read_bytes().splitlines()):
        for side, each in (story["news"] or {}).items():
            key, at = f"{story['id']}{side}", datetime.fromisoformat(story["date"])
            at = _within_a_day(key, at - timedelta(hours=12)) if spread else at
            outlet, text = each["newsSource"].partition(" (")[0], "\n".join(each["newBody"])
            account = _account(key, outlet, each["newsTitle"], text, at)
            labelled.append((account, str(story["id"])))
    return in_order(labelled)


def ecb_plus(data: Path) -> Labelled:
    """A topic's two events are put in the same day. Labels are such as "7ecb" and "7ecbplus"."""
    labelled = []
    with zipfile.ZipFile(data / "ecb_plus" / "ecb_plus.zip") as archive:
        for name in archive.namelist():
            if found := re.search(r"(\d+)_\d+(ecb\w*)\.xml", name):
                sentences: dict[str, list[str]] = {}
                tokens = re.findall(r'sentence="(\d+)"[^>]*>([^<]*)</token>', archive.read(name).decode())
                for number, token in tokens:
                    sentences.setdefault(number, []).append(html.unescape(token))
                whole = _FURNITURE.sub(
                    "", "\n".join(_untokenised(" ".join(each)) for each in sentences.values())
                )
                title, _, text = whole.partition("\n") if len(whole.split("\n")[0]) < 120 else ("", "", whole)
                at = _within_a_day(name, _START + timedelta(days=10 * int(found[1])))
                labelled.append((_account(name, name, title, text, at), found[1] + found[2]))
    return in_order(labelled)


def _untokenised(sentence: str) -> str:
    sentence = re.sub(r" (?=[,.;:?!)%”]|'s\b|n't|'')|(?<=[($“]) |(?<=``) ", "", sentence)
    sentence = re.sub(r"(?<=\d[.,:]) (?=\d)|(?<=\w) (?=’ s\b)|(?<=’) (?=s\b)", "", sentence)
    return re.sub(r"(?<=\w) - (?=\w)", "-", re.sub(r"``|''", '"', sentence))


def real_days(data: Path, month: int) -> list[Account]:
    """Each link as it was first seen."""
    first = {}
    for each in read_news_days(data):
        at = datetime.fromisoformat(each.published)
        if each.link not in first and at.month == month == each.first_seen.month:
            first[each.link] = _account(each.link, each.outlet, each.title, each.teaser, at)
    return sorted(first.values(), key=lambda each: (each.published_at, each.article_id))


def undated_allsides(data: Path, a_day: int) -> Labelled:
    """NeuS's validation and test stories, from years of US politics, crowded into `a_day` stories a day."""
    files = [data / "allsides_neus" / f"{split}.source" for split in ("val", "test")]
    labelled = []
    for number, line in enumerate(line for file in files for line in file.read_bytes().splitlines()):
        for at, each in enumerate(line.decode().split("[SEP]")):
            title, _, text = each.strip().removeprefix("TITLE=> ").partition(". ARTICLE=> ")
            key, day = f"{number}/{at}", _START + timedelta(days=number // a_day)
            labelled.append((_account(key, key, title, text, _within_a_day(key, day)), str(number)))
    return in_order(labelled)


def basil(data: Path) -> Labelled:
    """Whole articles, each at a random time of its own day."""
    labelled = []
    for file in sorted((data / "basil").glob("*/*.json")):
        each = json.loads(file.read_bytes())
        text = "\n".join(" ".join(paragraph) for paragraph in each["body-paragraphs"])
        at = _within_a_day(file.name, datetime.fromisoformat(each["date"]).replace(tzinfo=UTC))
        labelled.append((_account(file.name, each["source"], each["title"], text, at), each["triplet-uuid"]))
    return in_order(labelled)
