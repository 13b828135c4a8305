"""The TELLER paper's four data sets, and ReCOVery, as items."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from teller.claims.records import ArticleText
from teller.errors import InputError
from teller.evaluation.files import Split, csv_rows, json_lines
from teller.items import Item, Passage

LIAR_LABELS = ("true", "mostly-true", "half-true", "barely-true", "false", "pants-fire")
_LIAR_COLUMNS = ["id", "label", "statement", "subject", "speaker", "job", "state", "party"]
_LIAR_COUNTS = ["barely-true", "false", "half-true", "mostly-true", "pants-fire"]
_LIAR_FILES = {"train": ("train", "train2"), "dev": ("valid", "val2"), "test": ("test", "test2")}
_CONSTRAINT_FILES = {"train": "Constraint_Train", "dev": "Constraint_Val", "test": "english_test_with_labels"}
_LEAST_OVERLAP = 0.2
ARTICLE_WORDS = 80
"""Each of eleven questions reads an article again, so they get its opening. Statements are from all of it."""
ARTICLE_SETS = ("politifact", "gossipcop")


@dataclass(frozen=True)
class News:
    news_id: str
    label: str
    item: Item
    leaked_history: str | None = None
    """LIAR's own counts of the speaker's ratings, which include this statement's and later ones."""
    false_shares: tuple[float | None, float | None] = (None, None)
    """The share of the speaker's ratings that are false: among the earlier ones, and in those counts."""
    article: ArticleText | None = None


def liar(data: Path, split: Split) -> list[News]:
    """Wang 2017, with the justifications of Alhindi et al. 2018 as gold evidence."""
    rows = _liar_rows(data, split)
    plus = csv_rows(
        data / "liar_plus" / f"{_LIAR_FILES[split][1]}.tsv", dialect=csv.excel_tab, fieldnames=range(16)
    )
    # The published file's justifications are in the order of LIAR's rows, whatever statement is beside them.
    reasons = [(row[15] or "").strip() for row in plus]  # type: ignore[index]
    pairs = list(zip(rows, reasons, strict=False))
    if sum(_overlap(row["statement"], reason) for row, reason in pairs) < _LEAST_OVERLAP * len(pairs):
        raise InputError(
            "LIAR-PLUS's justifications do not line up with LIAR's rows: use the published files."
        )
    earlier = defaultdict(list)
    for row in _liar_rows(data, "train"):
        earlier[row["speaker"]].append((_number(row), row["label"]))
    news = []
    for row, reason in pairs:
        # PolitiFact numbers its statements as it rates them.
        known = Counter(label for number, label in earlier[row["speaker"]] if number < _number(row))
        leaked = Counter({name: int(row[name] or 0) for name in _LIAR_COUNTS})
        passages = (Passage("gold", "gold", "PolitiFact", reason),) if reason else ()
        item = Item(row["statement"], (row["statement"],), passages, row["speaker"], _record(known))
        shares = _false_share(known), _false_share(leaked)
        news.append(News(f"liar/{_number(row)}", row["label"], item, _record(leaked), shares))
    return news


def constraint(data: Path, split: Split) -> list[News]:
    """Patwa et al. 2021. Links give the label away, so they are removed, as are posts that test repeats."""
    posts = {
        each: [
            (row, " ".join(re.sub(r"https?://\S+", " ", row["tweet"]).split()))
            for row in csv_rows(data / "constraint" / f"{_CONSTRAINT_FILES[each]}.csv")
        ]
        for each in {split, "test"}
    }
    repeated = {text for _, text in posts["test"]} if split != "test" else set()
    return [
        _news(f"constraint/{split}/{row['id']}", row["label"] == "fake", text)
        for row, text in posts[split]
        if text and text not in repeated
    ]


def _fake_news_net(name: str) -> Callable[[Path, Split], list[News]]:
    """Shu et al. 2020, less any article that it lists both as real and as fake."""

    def read(data: Path, split: Split) -> list[News]:
        rows = list(json_lines(data / "fakenewsnet" / f"{name}.jsonl"))
        listings = Counter(row["id"] for row in rows)
        return [
            replace(
                _news(row["id"], row["label"] == "fake", f"{row['title']}\n{row['text']}"),
                article=ArticleText(row["title"], row["text"], None),
            )
            for row in rows
            if listings[row["id"]] == 1
            and (row["split"] == split or (split == "dev" and row["split"].startswith("val")))
        ]

    return read


def recovery(data: Path) -> dict[str, list[News]]:
    """Zhou et al. 2020, as headlines by publisher. The label is the publisher's, so split by publisher."""
    return {
        file.stem: [
            _news(f"recovery/{file.stem}/{number}", folder == "unreliable", row["title"])
            for number, row in enumerate(csv_rows(file))
            if (row.get("title") or "").strip()
        ]
        for folder in ("reliable", "unreliable")
        for file in sorted((data / "recovery" / folder).glob("*.csv"))
    }


NEWS_SETS = {
    "liar": liar,
    "constraint": constraint,
    "politifact": _fake_news_net("politifact"),
    "gossipcop": _fake_news_net("gossipcop"),
}


def _news(news_id: str, false: bool, text: str) -> News:
    message = " ".join(text.split()[:ARTICLE_WORDS])
    return News(news_id, "false" if false else "true", Item(message, (message,)))


def _liar_rows(data: Path, split: Split) -> list[dict[str, str]]:
    path, names = data / "liar" / f"{_LIAR_FILES[split][0]}.tsv", [*_LIAR_COLUMNS, *_LIAR_COUNTS]
    return csv_rows(path, delimiter="\t", quoting=csv.QUOTE_NONE, fieldnames=names)


def _number(row: dict[str, str]) -> int:
    return int(row["id"].removesuffix(".json"))


def _record(ratings: Counter[str]) -> str | None:
    wrong = sum(ratings[name] for name in LIAR_LABELS[3:])
    total = ratings.total()
    return (
        f"Editors ruled on {total} of its earlier claims, and found {wrong} false or misleading."
        if total
        else None
    )


def _false_share(ratings: Counter[str]) -> float | None:
    """With one imagined rating each way, so that a single one is not certainty."""
    wrong = sum(ratings[name] for name in LIAR_LABELS[3:])
    return (wrong + 1) / (ratings.total() + 2) if ratings.total() else None


def _overlap(statement: str, reason: str) -> float:
    these, those = (set(re.findall(r"[a-z]{5,}", text.lower())) for text in (statement, reason))
    return len(these & those) / max(1, len(these))
