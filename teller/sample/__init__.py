"""The sample desk: an invented town's feeds and trusted documents, written out with dates that suit today."""

import json
import tomllib
from collections import defaultdict
from datetime import datetime, timedelta
from email.utils import format_datetime
from itertools import pairwise
from pathlib import Path

from jinja2 import Template

from teller.files import write_text
from teller.section import read_toml
from teller.text.sentences import sentence_spans

_HERE = Path(__file__).parent
_OFFICE = "Quillhaven Statistics Office (invented)"
_AGE_OF_FIGURES = timedelta(days=10)


def write_documents(folder: Path, now: datetime) -> dict[str, Path]:
    """A table for each source, by the source's name."""
    lines = defaultdict(list)
    for document in read_toml(_HERE / "desk.toml")["documents"]:
        published = now - timedelta(days=document.pop("days_old"))
        lines[document.pop("source")].append(json.dumps(document | {"published_at": published.isoformat()}))
    paths = {source: folder / f"source-{number}.jsonl" for number, source in enumerate(lines, start=1)}
    for source, path in paths.items():
        write_text(path, "\n".join(lines[source]) + "\n")
    write_text(figures := folder / "figures.csv", _dated("figures.csv", now))
    checked = read_toml(_HERE / "desk.toml")["fact_check"]
    review = {"claimReviewed": checked["claim"], "reviewRating": {"alternateName": checked["rating"]}}
    review |= {"author": {"name": checked["checker"]}, "url": checked["url"]}
    review |= {"datePublished": (now - timedelta(days=checked["days_old"])).isoformat()}
    write_text(reviews := folder / "fact-checks.json", json.dumps([review]))
    return paths | {_OFFICE: figures, checked["checker"]: reviews}


def sentences_and_passages(now: datetime) -> tuple[list[str], list[str]]:
    """The articles' sentences, and the trusted documents in passages of two paragraphs."""
    desk = tomllib.loads(_dated("desk.toml", now))
    texts = [article["text"] for article in desk["articles"]]
    sentences = dict.fromkeys(text[start:end] for text in texts for start, end in sentence_spans(text))
    paragraphs = [each for document in desk["documents"] for each in document["text"].strip().split("\n\n")]
    return list(sentences), [" ".join(pair) for pair in pairwise(paragraphs)]


def beats() -> dict[str, dict[str, str]]:
    return dict(read_toml(_HERE / "desk.toml")["beats"])


def write_feeds(folder: Path, now: datetime, *, yesterday: bool = False) -> list[Path]:
    """The outlets' feeds as they stand now, or as they stood a day before, uncorrected."""
    desk = tomllib.loads(_dated("desk.toml", now))
    template = Template((_HERE / "feed.xml").read_text(encoding="utf-8"), autoescape=True)
    for article in desk["articles"]:
        article["published"] = format_datetime(now - timedelta(hours=article["hours_old"]))
        if not yesterday:
            article["text"] = article.get("corrected", article["text"])
    out = [article for article in desk["articles"] if article["hours_old"] > 24 or not yesterday]
    for outlet, name in desk["outlets"].items():
        articles = [article for article in out if article["outlet"] == outlet]
        write_text(folder / f"{outlet}.xml", template.render(outlet=outlet, name=name, articles=articles))
    return [folder / f"{outlet}.xml" for outlet in desk["outlets"]]


def _dated(name: str, now: datetime) -> str:
    """A file of the sample, in which `year` is the last that had ended when the figures came out."""
    released = now - _AGE_OF_FIGURES
    template = Template((_HERE / name).read_text(encoding="utf-8"), keep_trailing_newline=True)
    return template.render(year=released.year - 1, released=f"{released.day} {released:%B %Y}")
