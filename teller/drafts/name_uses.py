"""The capitalised words of a text, each with the other words of the name that it is part of."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from teller.text.job_titles import is_title_word
from teller.text.lexicon import is_common_word
from teller.text.name_forms import (
    NAME_WORD,
    NEVER_NAMES,
    are_joined,
    is_given_name,
    look_up_keys,
    slips_between,
)
from teller.text.places import folded
from teller.text.prose import Prose

_LONGEST_WORD, _MOST_ALIKE = 30, 20


@dataclass
class Use:
    """A capitalised word, with the words of the same name on either side of it."""

    key: str
    prose: Prose
    paragraph: int
    start: int
    end: int
    before: "Use | None" = None
    after: "Use | None" = None

    @property
    def written(self) -> str:
        return self.prose.paragraphs[self.paragraph][self.start : self.end]

    @property
    def sentence(self) -> str:
        return self.prose.sentence_text(self.paragraph, self.start)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Each neighbour that is part of the name and no title, beside "" for the word itself."""
        pairs = [(self.before.key, "")] if self.before and not _is_title(self.before.key) else []
        return [*pairs, ("", self.after.key)] if self.after else pairs


class Names:
    """The capitalised words of some texts, to be looked up by spelling or by neighbour."""

    def __init__(self, texts: Sequence[Prose]) -> None:
        self.lower: set[str] = set()
        self.uses: dict[str, list[Use]] = defaultdict(list)
        self.beside: dict[tuple[str, str], dict[str, Use]] = defaultdict(dict)
        for prose in texts:
            for number in range(len(prose.paragraphs)):
                for use in list(self._read(prose, number)):
                    self.uses[use.key].append(use)
                    for pair in use.pairs:
                        self.beside[pair].setdefault(use.key, use)

    def _read(self, prose: Prose, number: int) -> Iterator[Use]:
        text, last = prose.paragraphs[number], None
        for found in NAME_WORD.finditer(text):
            if found[0][0].islower():
                self.lower.add(found[0])
            elif text.endswith(("@", "#"), 0, found.start()):
                continue
            elif 1 < len(key := folded(found[0])) <= _LONGEST_WORD and key not in NEVER_NAMES:
                use = Use(key, prose, number, *found.span())
                if last and are_joined(text, last.end, use.start):
                    last.after, use.before = use, last
                yield (last := use)

    def has(self, key: str) -> bool:
        return key in self.uses or key in self.lower

    def spelt_like(self, key: str) -> list[str]:
        found = {
            each for look_up in look_up_keys(key) for each in self._by_spelling.get(look_up, [])[:_MOST_ALIKE]
        }
        return sorted(found - {key}, key=lambda each: (slips_between(key, each), -len(self.uses[each]), each))

    def neighbours(self, key: str) -> set[tuple[str, str]]:
        return {pair for use in self.uses.get(key, ()) for pair in use.pairs}

    @cached_property
    def _by_spelling(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for key in self.uses:
            for look_up in set(look_up_keys(key)):
                index[look_up].append(key)
        return index


def _is_title(key: str) -> bool:
    return is_title_word(key) and not is_given_name(key) and (is_common_word(key) or len(key) < 5)
