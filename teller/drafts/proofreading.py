"""Everything that a draft's own words and its documents show, a sentence at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from teller.claims.worthiness import Scorer
from teller.cognition.protocols import Answerer
from teller.drafts.comparing import Compared, Comparer
from teller.drafts.records import DraftText, Problem, Reference
from teller.drafts.shelf import Shelf
from teller.stories.records import Embed


@dataclass(frozen=True)
class Models:
    embed: Embed
    reader: Answerer
    worthiness: Scorer


class Proofreader:
    def __init__(
        self, draft: DraftText, references: Sequence[Reference], today: date, models: Models
    ) -> None:
        self._draft = draft
        paragraphs = [each for reference in references for each in reference.paragraphs]
        self._documents = Comparer(Shelf(paragraphs, models.embed), models.reader) if references else None

    def read(self, number: int, others: Sequence[Problem] = (), is_worked_out: bool = False) -> Compared:
        text = self._draft.sentences[number].text
        return self._documents.compare(text) if self._documents else Compared(problems=others)
