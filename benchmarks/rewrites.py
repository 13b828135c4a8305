"""How sentences are rewritten into claims: python -m benchmarks.rewrites {sample,counts,pronouns} DATA

`sample` prints a seeded sample of rewritten claims, each after the text that leads up to it, to be read.
`counts` says how many usable claims the articles give. `pronouns` scores the names put in for "he" and "she"
against GUM's coreference chains. Articles fall into four parts, so that rules written while reading one part
can be measured on another.
"""

import argparse
import json
import random
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from teller.claims.records import ArticleText, Statement
from teller.claims.statements import statements_in
from teller.ingest.pages import read_page
from teller.text.dates import read_time
from teller.text.language import detect_language

PARTS = 4
_PRONOUN = re.compile(r"\b(?:he|she|his|her)\b", re.IGNORECASE)


@dataclass
class GumArticle:
    text: str = ""
    """The headline is the first line."""
    entity_at: dict[int, str] = field(default_factory=dict)
    """The entity of each one-word mention, by the word's offset."""
    names: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The proper nouns that make up each entity's mentions, leaving out those of mentions inside them."""

    @property
    def article(self) -> ArticleText:
        title, _, text = self.text.partition("\n")
        return ArticleText(title, text)


def read_gum(path: Path) -> GumArticle:
    gum, position = GumArticle(), 0
    open_mentions: list[str] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        columns = line.split("\t")
        if line == "# newpar" and gum.text:
            gum.text += "\n\n"
        elif line.startswith("# text = "):
            position = len(gum.text)
            gum.text += line.removeprefix("# text = ") + " "
        elif columns[0].isdigit():
            start = gum.text.index(columns[1], position)
            position = start + len(columns[1])
            brackets = "".join(re.findall(r"Entity=([^|]+)", columns[9]))
            open_mentions += re.findall(r"\((\d+)-", brackets)
            if open_mentions:
                gum.entity_at[start] = open_mentions[-1]
                if columns[3] == "PROPN":
                    gum.names[open_mentions[-1]].add(columns[1])
            del open_mentions[len(open_mentions) - brackets.count(")") :]
    return gum


def dated_articles(
    data: Path, pages: Path | None, parts: Collection[int]
) -> Iterator[tuple[ArticleText, datetime | None]]:
    """The articles of those parts, each with the day on which it was published."""
    for key, article, day in _articles(data, pages):
        if zlib.crc32(key.encode()) % PARTS in parts:
            yield article, day


def _articles(data: Path, pages: Path | None) -> Iterator[tuple[str, ArticleText, datetime | None]]:
    """Each comes with the key that decides its part. BASIL's three articles on one event share a key."""
    for path in sorted(data.glob("basil/*/*.json")):
        row = json.loads(path.read_text(encoding="utf-8"))
        text = "\n\n".join(" ".join(paragraph) for paragraph in row["body-paragraphs"])
        yield row["triplet-uuid"], ArticleText(row["title"], text, row["url"]), read_time(row["date"])
    for path in sorted(data.glob("gum_news/*.conllu")):
        created = path.read_text(encoding="utf-8").partition("dateCreated = ")[2][:10]
        yield path.stem, read_gum(path).article, read_time(created)
    for path in sorted(pages.glob("*.html")) if pages else []:
        page = read_page(path.read_bytes(), "https://example.org/article", datetime.now(UTC))
        if detect_language(page.text) == "en":
            yield path.stem, ArticleText(page.title, page.text), page.published_at


def _is_rewritten(statement: Statement) -> bool:
    return bool(statement.speaker) or statement.claim != " ".join(statement.sentence.wording.split())


def sample(articles: list[ArticleText], size: int, seed: int) -> None:
    rewritten = [
        (article, statement)
        for article in articles
        for statement in statements_in(article)
        if not statement.reason and (_is_rewritten(statement) or _is_trimmed(statement, article))
    ]
    drawn = random.Random(seed).sample(rewritten, min(size, len(rewritten)))
    print(f"{len(drawn)} of {len(rewritten)} rewritten claims, from {len(articles)} articles")
    for number, (article, statement) in enumerate(drawn, start=1):
        sentence = statement.sentence
        source = article.title if sentence.part == "title" else article.text
        # A speaker or a name from outside the sentence can be judged only with more of the article.
        borrowed = (statement.speaker or "") not in sentence.wording or _PRONOUN.match(sentence.wording)
        before = source[max(0, sentence.start_offset - (400 if borrowed else 50)) : sentence.start_offset]
        after = source[sentence.end_offset : sentence.end_offset + (120 if borrowed else 30)]
        print(f"\n{number}.", re.sub(r"\s*\n\s*", " ¶ ", f"{before}⟦{sentence.wording}⟧{after}"))
        print(f"=> {statement.claim} [{statement.speaker or 'no speaker'}]")


def _is_trimmed(statement: Statement, article: ArticleText) -> bool:
    """Whether a dateline, a label or an outlet's name was cut from the start of a line or from a title."""
    sentence = statement.sentence
    if sentence.part == "title":
        return sentence.wording != article.title.strip()
    cut = article.text[: sentence.start_offset].rpartition("\n")[2].strip()
    return bool(cut) and len(cut) < 60 and not re.search(r"[.!?]\W?$", cut)


def counts(articles: list[ArticleText]) -> None:
    statements = [statement for article in articles for statement in statements_in(article)]
    usable = [statement for statement in statements if not statement.reason]
    print(f"{len(articles)} articles, {len(statements)} statements, {len(usable)} usable")
    print(f"Of those, {sum(map(_is_rewritten, usable))} are rewritten", end=" ")
    print(f"and {sum(bool(each.speaker) for each in usable)} have a speaker")
    print("Set aside:", dict(Counter(each.reason for each in statements if each.reason).most_common()))


def pronouns(data: Path, model: str | None = None) -> None:
    """A name is right if it holds a proper noun of the pronoun's own chain."""
    right, made, chances = 0, 0, 0
    reader = _reader(model) if model else None
    for path in sorted(data.glob("gum_news/*.conllu")):
        gum = read_gum(path)
        for statement in statements_in(gum.article):
            wording, start = statement.sentence.wording, statement.sentence.start_offset
            found = re.search(
                r"^(?:He|She|His|Her)\b|\bs?he(?= (?:\w+ )?(?:said|says|added|told)\b)", wording
            )
            before = gum.article.text[:start].rpartition("\n")[2]
            # Inside a quotation the speaker's name is not put in for the pronoun.
            is_quoted = found and not found.start() and len(re.findall('["“”]', before)) % 2
            if not found or is_quoted or statement.sentence.part == "title":
                continue
            chances += 1
            if reader:
                who = "Whose" if found[0] in ("His", "Her") else "Who"
                question = f"{who}{wording[found.end() :].rstrip('.')} {wording[: found.start()]}?"
                name = reader(question, gum.article.text[max(0, start - 1000) : start + len(wording)])
            elif statement.speaker or found.start() or statement.claim.startswith(found[0] + " "):
                name = statement.speaker or ""
            else:
                name = " ".join(statement.claim.split()[:3])
            names = re.findall(r"[A-Z][\w-]+", name)
            if added := [each for each in names if each.lower() not in wording.lower()]:
                offset = len(gum.article.title) + 1 + start + found.start()
                is_right = bool(gum.names[gum.entity_at.get(offset, "")] & set(added))
                made, right = made + 1, right + is_right
                if not is_right:
                    print(f"{path.stem}: {wording}\n=> {name}")
    print(f"{chances} sentences open with he or she, or quote one: {made} got a name, {right} the right one")


def _reader(model: str) -> Callable[[str, str], str]:
    """An extractive question-answering model, as a function of the question and the text."""
    from transformers import AutoModelForQuestionAnswering, AutoTokenizer

    tokenizer, network = (
        AutoTokenizer.from_pretrained(model),
        AutoModelForQuestionAnswering.from_pretrained(model),
    )

    def answer(question: str, text: str) -> str:
        encoded = tokenizer(question, text, return_tensors="pt", truncation="only_second")
        scores, opens = network(**encoded), encoded.sequence_ids().index(1)
        first = opens + int(scores.start_logits[0, opens:-1].argmax())
        last = first + int(scores.end_logits[0, first:-1][:8].argmax())
        return text[encoded.token_to_chars(first).start : encoded.token_to_chars(last).end]

    return answer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["sample", "counts", "pronouns"])
    parser.add_argument("data", type=Path, help="the folder that holds basil and gum_news")
    parser.add_argument("--pages", type=Path, help="a folder of articles as HTML files")
    parser.add_argument("--part", type=int, nargs="+", choices=range(PARTS), default=range(PARTS))
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--model", help="for pronouns: a question-answering model to try in place of the rules"
    )
    arguments = parser.parse_args()
    if arguments.measure == "pronouns":
        pronouns(arguments.data, arguments.model)
        return
    articles = [each for each, _ in dated_articles(arguments.data, arguments.pages, arguments.part)]
    if arguments.measure == "sample":
        sample(articles, arguments.size, arguments.seed)
    else:
        counts(articles)


if __name__ == "__main__":
    main()
