"""The TELLER paper's thirteen questions, answered for its data sets and kept as ids and numbers."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from teller.cognition.questions import Question, load_questions
from teller.decision.panel import Panel
from teller.evaluation.files import Split, json_lines, sample
from teller.evaluation.lab import Lab
from teller.evaluation.news_sets import ARTICLE_SETS, NEWS_SETS, News
from teller.items import Item
from teller.pipeline.news.claims import top_statements

STATEMENT = "statement_true"
OPEN = ("message_true", "message_false")
CLOSED = ("seems_true", "seems_false")
MESSAGE = ("gives_context", "context_sound", "omits_to_distort", "improper_intent")
INTERVENTION = ("rests_on_facts", "faulty_reasoning", "one_sided", "badly_edited", "inflammatory")
RECORD, LEAKED_RECORD = "publisher_record", "leaked_record"
SHARE, LEAKED_SHARE = "mostly_rated_false", "leaked_mostly_rated_false"
CLASSIFIER = "classifier_says_false"
EXTRACTED = "statement_seems_true"
"""It has an atom for each of an article's statements, kept as `NAME/0`, `NAME/1` and so on."""
_STATEMENTS = 3


@dataclass(frozen=True)
class ScoredNews:
    news_id: str
    split: Split
    label: str
    atoms: dict[str, float]


def paper_questions() -> dict[str, Question]:
    """The shipped ones, and "is it true?" with no evidence, which Teller itself never asks."""
    shipped = load_questions()
    closed = {
        f"seems_{word}": shipped["gives_context"].model_copy(
            update={
                "model": "reader",
                "wording": f"Is this report {word}? Answer yes or no.",
                "points_to": word,
                "yes": f"it seems {word}",
                "no": f"it does not seem {word}",
            }
        )
        for word in ("true", "false")
    }
    closed[EXTRACTED] = closed[CLOSED[0]].model_copy(
        update={"context": "Statement: {statement}", "wording": "Is this statement true? Answer yes or no."}
    )
    return {name: each for name, each in shipped.items() if not each.stance} | closed


def sampled(data: Path, dataset: str, size: int) -> Iterator[tuple[Split, list[News]]]:
    """`size` to test on, and as many to learn from, of which a fifth validate."""
    sizes: dict[Split, int] = {"train": size - size // 5, "dev": size // 5, "test": size}
    for split, count in sizes.items():
        yield split, sample(NEWS_SETS[dataset](data, split), count)


def score_news(lab: Lab, dataset: str, size: int, path: Path) -> list[ScoredNews]:
    """Adds to the file at `path` what it lacks, an item at a time, and returns the sample's rows."""
    # A statement or a post is its own one statement.
    skipped = () if dataset in ARTICLE_SETS else (EXTRACTED,)
    questions = {name: each for name, each in paper_questions().items() if name not in skipped}
    panel = Panel(questions, lab.workspace.config.models)
    rows, wanted = {row.news_id: row for row in read_rows(path)}, []
    path.parent.mkdir(parents=True, exist_ok=True)
    for split, news in sampled(lab.data, dataset, size):
        wanted += [each.news_id for each in news]
        new = [each for each in news if each.news_id not in rows]
        leaks = [replace(each.item, history=each.leaked_history) for each in new]
        answers = lab.answers(panel, [_with_statements(lab, each) for each in new], panel.questions)
        for each, atoms, leaked in zip(new, answers, lab.answers(panel, leaks, [RECORD]), strict=True):
            values = {
                f"{a.question}/{a.slot}" if a.question == EXTRACTED else a.question: a.value
                for a in atoms
                if a.question in panel.questions
            }
            values[LEAKED_RECORD] = next((a.value for a in leaked if a.question == RECORD), None)
            for name, share in zip((SHARE, LEAKED_SHARE), each.false_shares, strict=True):
                values[name] = None if share is None else 2 * share - 1
            known = {name: round(value, 4) for name, value in values.items() if value is not None}
            rows[each.news_id] = ScoredNews(each.news_id, split, each.label, known)
            with path.open("a", encoding="utf-8") as file:
                file.write(dump_rows([rows[each.news_id]]))
    return [rows[news_id] for news_id in wanted]


def _with_statements(lab: Lab, news: News) -> Item:
    if news.article is None:
        return news.item
    statements = top_statements(lab.workspace, news.article)[:_STATEMENTS]
    return replace(news.item, statements=tuple(each.claim for each in statements))


def read_rows(path: Path) -> list[ScoredNews]:
    return [ScoredNews(**row) for row in json_lines(path)] if path.exists() else []


def dump_rows(rows: Sequence[ScoredNews]) -> str:
    return "".join(json.dumps(vars(row), separators=(",", ":")) + "\n" for row in rows)
