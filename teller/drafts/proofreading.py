"""Everything that a draft's own words and its documents show, a sentence at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from teller.claims.worthiness import Scorer
from teller.cognition.protocols import Answerer
from teller.drafts.arithmetic import arithmetic_problems
from teller.drafts.comparing import Compared, Comparer
from teller.drafts.facts import not_found, states_a_fact
from teller.drafts.quotations import quotation_problems
from teller.drafts.records import DraftSentence, DraftText, Problem, Quote, Reference
from teller.drafts.shelf import Shelf
from teller.drafts.spellings import spelling_problems
from teller.drafts.titles import title_problems
from teller.drafts.weekdays import weekday_problems
from teller.stories.records import Embed
from teller.text.copy_marks import is_about_the_copy


@dataclass(frozen=True)
class Models:
    embed: Embed
    reader: Answerer
    worthiness: Scorer


class Proofreader:
    def __init__(
        self, draft: DraftText, references: Sequence[Reference], today: date, models: Models
    ) -> None:
        self._draft, self._models = draft, models
        paragraphs = [each for reference in references for each in reference.paragraphs]
        self._documents = Comparer(Shelf(paragraphs, models.embed), models.reader) if references else None
        self._by_words = [
            arithmetic_problems(draft, today),
            weekday_problems(draft, references, today),
            spelling_problems(draft, references),
            title_problems(draft, references),
            quotation_problems(draft, references),
        ]

    def read(self, number: int, others: Sequence[Problem] = (), table: bool | None = None) -> Compared:
        """`others` are problems found elsewhere. `table` is whether a table's figures agree, if any apply."""
        sentence = self._draft.sentences[number]
        if is_about_the_copy(sentence.text):
            return Compared()
        own = [each for found in self._by_words for each in found.get(number, ())]
        before = self._draft.sentences[number - 1].text if number else ""
        compared = self._documents.compare(sentence.text, before) if self._documents else Compared()
        is_borne_out = compared.is_borne_out or bool(table)
        story = self._against_its_story(sentence) if sentence.part == "headline" and not is_borne_out else ()
        # A model reads a table's rows poorly, so a sum over its series has the last word.
        is_settled = table is not None
        problems = _distinct([*story, *own, *others, *(() if is_settled else compared.problems)])
        is_open = not (problems or is_borne_out)
        if (
            self._documents
            and is_open
            and states_a_fact(sentence, compared.likeness, self._models.worthiness)
        ):
            problems = [not_found(sentence, compared, self._documents.shelf)]
        return replace(compared, is_borne_out=is_borne_out and not problems, problems=problems)

    def _against_its_story(self, headline: DraftSentence) -> Iterator[Problem]:
        story = [
            Quote(each.text, "The story", f"paragraph {number}")
            for number, each in enumerate((each for each in self._draft.paragraphs if each.part == "text"), 1)
        ]
        compared = Comparer(Shelf(story, self._models.embed), self._models.reader).compare(headline.text)
        for each in compared.problems:
            in_words = f"The headline says “{each.claimed}”, and its story says “{each.stated}”."
            in_words = "The story seems to say otherwise." if each.claimed == headline.text else in_words
            yield replace(each, kind="headline", in_words=in_words)


def _distinct(problems: Sequence[Problem]) -> list[Problem]:
    """In the sentence's order. Of those on the same words the first is kept, but a repeat is on them all."""
    kept: list[Problem] = []
    for problem in sorted(problems, key=lambda each: not each.is_wrong):
        rivals = [
            each for each in kept if "repeat" not in (each.kind, problem.kind) or each.kind == problem.kind
        ]
        if all(problem.end <= each.start or each.end <= problem.start for each in rivals):
            kept.append(problem)
    return sorted(kept, key=lambda each: each.start)
