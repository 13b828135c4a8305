"""Real articles, faithful rewrites of them, and errors planted in both, for measuring the check of drafts.

The rewrites and errors, in drafts.toml, are model-written and model-labelled. The articles are read from the
folder that holds basil, gum_news, recovery and wice.

python -m benchmarks.draft_cases DATA  applies every error, and counts them by kind.
"""

import argparse
import csv
import json
import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, time
from pathlib import Path
from typing import Any, Literal, get_args

from teller.drafts.records import ProblemKind

Into = Literal["article", "rewrite"]

MOST_IN_A_DRAFT = 8
# These leave the story's own facts as they were, so that it still contradicts a wrong headline.
_BESIDE_A_HEADLINE = frozenset({"weekday", "repeat", "not_found"})
_QUOTATION = re.compile(r"\{([^{}…]+)…([^{}…]+)\}")
_COLOUR = re.compile(r"~([^~]+)~")


@dataclass(frozen=True)
class Planted:
    kind: ProblemKind
    into: Into
    find: str
    """Words that the story has exactly once. For a wrong headline, the whole of the true one."""
    replace: str
    is_added: bool = False
    """Whether `replace` is a new paragraph, after the one that holds `find`."""


@dataclass(frozen=True)
class Case:
    """`original` and `rewrite` are each a headline and then paragraphs, with a blank line between them."""

    name: str
    split: str
    published: datetime
    original: str
    rewrite: str
    colour: list[str]
    """The rewrite's sentences of pure opinion or colour."""
    ruled_false: list[str]
    """Neither text repeats these. Some only look like something that the story says."""
    errors: list[Planted]


PlantedDraft = tuple[str, list[tuple[Planted, int, int]]]


def load_cases(data: Path) -> list[Case]:
    """Raises ValueError if an edit or a quotation's words are not in their text exactly once."""
    rows = tomllib.loads(Path(__file__).with_name("drafts.toml").read_text(encoding="utf-8"))["cases"]
    cases = [_case(data, row) for row in rows]
    for case in cases:
        for error in case.errors:
            _place(case, error)
    return cases


def planted_drafts(case: Case, into: Into) -> list[PlantedDraft]:
    """Drafts that between them hold each error once, with its span: that of its `replace`.

    No paragraph has two errors. A wrong headline shares its draft only with errors that alter no fact.
    """
    groups: list[dict[int, Planted]] = []
    for error in sorted((each for each in case.errors if each.into == into), key=_is_not_headline):
        place = _place(case, error)
        fitting = [
            group
            for group in groups
            if place not in group
            and len(group) < MOST_IN_A_DRAFT
            and (0 not in group or error.kind in _BESIDE_A_HEADLINE)
        ]
        if fitting:
            min(fitting, key=len)[place] = error
        else:
            groups.append({place: error})
    return [_draft(_paragraphs(case, into), group) for group in groups]


def _is_not_headline(error: Planted) -> bool:
    return error.kind != "headline"


def _paragraphs(case: Case, into: Into) -> list[str]:
    return (case.original if into == "article" else case.rewrite).split("\n\n")


def _place(case: Case, error: Planted) -> int:
    """The number of the error's paragraph. The headline's is 0."""
    if error.kind not in get_args(ProblemKind) or error.find == error.replace:
        raise ValueError(f"{case.name}: not an error: {error}")
    if error.kind == "headline":
        return 0
    story = _paragraphs(case, error.into)[1:]
    _require_once(case.name, error.find, "\n\n".join(story))
    return next(number for number, text in enumerate(story, 1) if error.find in text)


def _require_once(name: str, words: str, text: str) -> None:
    if (count := text.count(words)) != 1:
        raise ValueError(f"{name}: {words!r} is found {count} times, not once")


def _draft(paragraphs: list[str], errors: dict[int, Planted]) -> PlantedDraft:
    text, spans = "", []
    for number, paragraph in enumerate(paragraphs):
        if error := errors.get(number):
            before, _, after = (
                (f"{paragraph}\n\n", "", "") if error.is_added else paragraph.partition(error.find)
            )
            start = len(text) + len(before)
            spans.append((error, start, start + len(error.replace)))
            text += f"{before}{error.replace}{after}\n\n"
        else:
            text += f"{paragraph}\n\n"
    return text.rstrip(), spans


def _case(data: Path, row: dict[str, Any]) -> Case:
    headline, *story = _chosen(_lines(data, *row["source"]), row["paragraphs"])
    body = "\n\n".join(story)

    def quotation(ends: re.Match[str]) -> str:
        _require_once(row["name"], ends[1], body)
        rest = body[body.index(ends[1]) :].partition("\n")[0]
        if ends[2] not in rest:
            raise ValueError(f"{row['name']}: {ends[2]!r} does not follow {ends[1]!r} in its paragraph")
        return rest[: rest.index(ends[2]) + len(ends[2])]

    marked = "\n\n".join([row["headline"], *row["rewrite"].strip().splitlines()])
    return Case(
        name=row["name"],
        split=row["split"],
        published=datetime.combine(row["published"], time(12), UTC),
        original=f"{headline}\n\n{body}",
        rewrite=_QUOTATION.sub(quotation, _COLOUR.sub(r"\1", marked)),
        colour=_COLOUR.findall(marked),
        ruled_false=row["ruled_false"],
        errors=[
            *(Planted("headline", "article", headline, wrong) for wrong in row["wrong_headlines"]),
            *(Planted(kind, "article", find, wrong) for kind, find, wrong in row["edits"]),
            *(Planted(kind, "article", find, wrong, True) for kind, find, wrong in row["additions"]),
            *(Planted(kind, "rewrite", find, wrong) for kind, find, wrong in row["rewrite_edits"]),
        ],
    )


def _chosen(lines: list[str], numbers: str) -> list[str]:
    chosen = []
    for part in numbers.split():
        first, *rest = map(int, re.split(r"\.\.|-", part))
        run = [" ".join(lines[at].lstrip("# ").split()) for at in range(first, max([first, *rest]) + 1)]
        chosen += [" ".join(run)] if "-" in part else run
    return chosen


def _lines(data: Path, data_set: str, file: str, key: str = "") -> list[str]:
    """An article's title and paragraphs, or all the lines of a page in wice."""
    path = data / data_set / file
    if data_set == "recovery":
        csv.field_size_limit(max(csv.field_size_limit(), 2**24))
        with path.open(encoding="utf-8", newline="") as rows:
            found = {row["news_id"]: row for row in csv.DictReader(rows)}[key]
        return [found["title"], *found["body_text"].split("\n\n")]
    text = path.read_text(encoding="utf-8")
    if data_set == "wice":
        pages = (json.loads(line) for line in text.split("\n") if line)
        return {page["meta"]["id"]: page["evidence"] for page in pages}[key]
    if data_set == "basil":
        article = json.loads(text)
        return [article["title"], *map(" ".join, article["body-paragraphs"])]
    return [" ".join(re.findall(r"^# text = (.*)", each, re.M)) for each in text.split("# newpar\n")[1:]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds basil, gum_news, recovery and wice")
    cases = load_cases(parser.parse_args().data)
    for split in sorted({case.split for case in cases}):
        for into in get_args(Into):
            drafts = [each for case in cases if case.split == split for each in planted_drafts(case, into)]
            kinds = Counter(error.kind for _, spans in drafts for error, _, _ in spans)
            print(
                f"{split}, {into}: {kinds.total()} errors in {len(drafts)} drafts",
                dict(sorted(kinds.items())),
            )


if __name__ == "__main__":
    main()
