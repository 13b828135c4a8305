"""Names that a draft spells otherwise than its documents do, or spells in two ways itself."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from teller.drafts.records import DraftText, Problems, Reference
from teller.drafts.source_texts import Copy, SourceText
from teller.text.given_names import gender_of
from teller.text.job_titles import COURTESIES, is_title_word
from teller.text.lexicon import is_common_word
from teller.text.name_forms import (
    KIN,
    NAME_WORD,
    NEVER_NAMES,
    are_joined,
    is_derived,
    is_given_name,
    is_known_word,
    is_nickname,
    is_plural_of,
    is_title_case,
    look_up_keys,
    slips_between,
    sound_of,
)
from teller.text.places import folded, known_place
from teller.text.prose import Prose, shared_content
from teller.text.titled_names import Person

_LONGEST_WORD = 30
_MOST_USES = 30
_RETOLD = 0.5


@dataclass
class _Use:
    """A capitalised word, with the words of the same name on either side of it."""

    key: str
    prose: Prose
    paragraph: int
    start: int
    end: int
    before: "_Use | None" = None
    after: "_Use | None" = None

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


class _Names:
    """The capitalised words of some texts, to be looked up by spelling or by neighbour."""

    def __init__(self, texts: Sequence[Prose]) -> None:
        self.lower: set[str] = set()
        self.uses: dict[str, list[_Use]] = defaultdict(list)
        self.beside: dict[tuple[str, str], dict[str, _Use]] = defaultdict(dict)
        for prose in texts:
            for number in range(len(prose.paragraphs)):
                for use in list(self._read(prose, number)):
                    self.uses[use.key].append(use)
                    for pair in use.pairs:
                        self.beside[pair].setdefault(use.key, use)

    def _read(self, prose: Prose, number: int) -> Iterator[_Use]:
        text, last = prose.paragraphs[number], None
        for found in NAME_WORD.finditer(text):
            if found[0][0].islower():
                self.lower.add(found[0])
            elif 1 < len(key := folded(found[0])) <= _LONGEST_WORD and key not in NEVER_NAMES:
                use = _Use(key, prose, number, *found.span())
                if last and are_joined(text, last.end, use.start):
                    last.after, use.before = use, last
                yield (last := use)

    def has(self, key: str) -> bool:
        return key in self.uses or key in self.lower

    def spelt_like(self, key: str) -> list[str]:
        found = {each for look_up in look_up_keys(key) for each in self._by_spelling.get(look_up, ())}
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


def spelling_problems(draft: DraftText, references: Sequence[Reference]) -> Problems:
    copy, sources = Copy(draft), [SourceText(each) for each in references]
    own, theirs = _Names([copy]), _Names(sources)
    keeps_accents = any(not use.written.isascii() and "’" not in use.written for use in _all(own))
    for key, uses in own.uses.items():
        in_a_name = [(use, _beside_the_same_word(use, theirs, own)) for use in uses]
        right = next((found for _, found in in_a_name if found), None) or _alone(uses, theirs, own)
        for use, found in in_a_name:
            if found := found or (None if theirs.has(key) else right):
                _mark(copy, use, found)
        if not right and not theirs.has(key):
            _mark_second_spelling(copy, uses, own)
        elif keeps_accents and key in theirs.uses:
            _mark_lost_accent(copy, uses, theirs.uses[key])
    for number in range(len(copy.paragraphs)) if sources else ():
        for person in (each for span in copy.sentences(number) for each in copy.people(number, span)):
            _mark_given_name(copy, number, person, sources, theirs)
    return copy.problems


def _all(names: _Names) -> Iterator[_Use]:
    return (use for uses in names.uses.values() for use in uses)


def _is_title(key: str) -> bool:
    return is_title_word(key) and not is_given_name(key) and (is_common_word(key) or len(key) < 5)


def _beside_the_same_word(use: _Use, known: _Names, own: _Names) -> _Use | None:
    """The "Stephen" of "Stephen Lee" for the "Steven" of "Steven Lee"."""
    if known is not own and any(use.key in known.beside.get(pair, ()) for pair in use.pairs):
        return None
    for pair in use.pairs:
        for key, other in known.beside.get(pair, {}).items():
            if key != use.key and _is_slip_in_a_name(use, other, "".join(pair), is_last=bool(pair[0])):
                return other
    return None


def _is_slip_in_a_name(use: _Use, other: _Use, neighbour: str, is_last: bool) -> bool:
    one, right = use.key, other.key
    if abs(len(one) - len(right)) > 2 or max(len(one), len(right)) < 3 or _is_abbreviation(use, other):
        return False
    slips = slips_between(one, right)
    if slips > 2 or (slips == 2 and min(len(one), len(right)) < 6 and sound_of(one) != sound_of(right)):
        return False
    is_a_surname = is_last and is_given_name(neighbour)
    if is_a_surname and not (is_common_word(one) and is_title_case(use.sentence)):
        return not is_plural_of(one, right) or not _follows_the(use)
    if not is_last and (is_nickname(one, right) or {gender_of(one), gender_of(right)} == {"he", "she"}):
        return False
    if not is_last and is_given_name(right) and not is_known_word(one):
        return True
    if is_derived(one, right) and (
        is_known_word(neighbour) or is_known_word(one) or is_plural_of(one, right)
    ):
        return False
    if is_known_word(one) and (is_known_word(right) or is_title_case(use.sentence)):
        return not is_last and is_given_name(one) and is_given_name(right) and slips == 1
    return slips == 1 or not is_known_word(neighbour) or not is_known_word(one)


def _follows_the(use: _Use) -> bool:
    start = (use.before or use).start
    return use.prose.paragraphs[use.paragraph][max(0, start - 4) : start].lower() == "the "


def _is_abbreviation(*uses: _Use) -> bool:
    """True of "FCC" and "Calif.", where one letter makes another name."""
    return any(
        (
            use.written.isupper()
            and len(use.key) < 7
            and not (use.before or use.after or use).written.isupper()
        )
        or (use.written.isupper() and len(use.key) < 5)
        or (len(use.key) < 6 and use.prose.paragraphs[use.paragraph][use.end : use.end + 2] in (".,", ".)"))
        for use in uses
    )


def _alone(uses: list[_Use], known: _Names, own: _Names) -> _Use | None:
    """The name that a word misspells, where no neighbour shows which is meant."""
    one = uses[0].key
    if len(one) < 3 or (known is not own and known.has(one)) or one in own.lower:
        return None
    for right in known.spelt_like(one):
        other = next((each for each in known.uses[right] if not each.written.isupper()), known.uses[right][0])
        if _is_abbreviation(uses[0], other) or is_derived(one, right) or is_nickname(one, right):
            continue
        if _are_two_names(own.neighbours(one), known.neighbours(right)):
            continue
        if _is_slip_alone(uses, known.uses[right], is_own=known is own):
            return other
    return None


def _are_two_names(these: set[tuple[str, str]], those: set[tuple[str, str]]) -> bool:
    """True of "John Kerry" and "Rick Perry": each has a word of its own on the same side."""
    for side in (0, 1):
        mine, theirs = ({pair[side] for pair in pairs if pair[side]} for pairs in (these, those))
        named = [
            {word for word in each if is_given_name(word) or not is_known_word(word)}
            for each in (mine, theirs)
        ]
        if all(named) and not any(a == b or is_nickname(a, b) for a in mine for b in theirs):
            return True
    # A given name is no misspelling of a surname, nor a surname of a place.
    has_its_own = any(is_given_name(before) for before, _ in these - those)
    return has_its_own and not any(before for before, _ in those)


def _is_slip_alone(uses: list[_Use], others: list[_Use], is_own: bool) -> bool:
    one, right = uses[0].key, others[0].key
    slips, shortest = slips_between(one, right), min(len(one), len(right))
    sounds_alike = sound_of(one) == sound_of(right)
    if slips > 2 or (slips == 2 and shortest < (6 if sounds_alike else 8)):
        return False
    if (known_place(one) and known_place(right)) or (is_common_word(one) and is_common_word(right)):
        return False
    if is_common_word(one) and not any(map(_is_written_as_a_name, uses)):
        return False
    if is_common_word(right) and not any(map(_is_written_as_a_name, others[:_MOST_USES])):
        return False
    is_a_word = is_known_word(one) or is_given_name(one)
    is_plain = slips == 1 and shortest > 4 and one[0] == right[0] and not is_a_word
    if is_own:
        return is_plain and len(others) > 1 and not is_common_word(right)
    return (is_plain and not is_common_word(right)) or _stands_in_its_place(uses, others)


def _is_written_as_a_name(use: _Use) -> bool:
    opening = use.prose.paragraphs[use.paragraph][
        use.prose.sentence_at(use.paragraph, use.start)[0] : use.start
    ]
    is_first = not opening.strip() or opening.rstrip()[-1] in "\"“‘':"
    return not is_first and not is_title_case(use.sentence)


def _stands_in_its_place(uses: list[_Use], others: list[_Use]) -> bool:
    return any(
        shared_content(use.sentence, other.sentence) >= _RETOLD and other.written not in use.sentence
        for use in uses[:3]
        for other in others[:_MOST_USES]
    )


def _mark(copy: Copy, use: _Use, right: _Use) -> None:
    stated = right.written.title() if right.written.isupper() and not use.written.isupper() else right.written
    assert isinstance(right.prose, SourceText)
    quote = right.prose.quote(right.paragraph, right.start, right.end)
    in_words = f"The source spells this name “{stated}”, not “{use.written}”."
    copy.mark("name", (use.paragraph, use.start, use.end), stated, in_words, quote)


def _mark_second_spelling(copy: Copy, uses: list[_Use], own: _Names) -> None:
    """Marks the rarer of the draft's two spellings, or the later."""
    in_a_name = (_beside_the_same_word(use, own, own) for use in uses)
    other = next(filter(None, in_a_name), None) or _alone(uses, own, own)
    if not other:
        return
    rivals, first = own.uses[other.key], uses[0]
    if (-len(rivals), rivals[0].paragraph, rivals[0].start) < (-len(uses), first.paragraph, first.start):
        for use in uses:
            in_words = f"This name is “{use.written}” here and “{other.written}” elsewhere in the draft."
            copy.mark("name", (use.paragraph, use.start, use.end), other.written, in_words)


def _mark_lost_accent(copy: Copy, uses: list[_Use], others: list[_Use]) -> None:
    """Many a house style drops accents, so this is for a draft that keeps others, and once for each name."""
    use, right = next((each for each in uses if each.written.isascii()), None), others[0]
    if (
        use
        and not is_known_word(use.key)
        and not any(each.written.replace("’", "").isascii() for each in others)
    ):
        assert isinstance(right.prose, SourceText)
        in_words = f"The source writes this name with an accent, as “{right.written}”."
        quote = right.prose.quote(right.paragraph, right.start, right.end)
        copy.mark("name", (use.paragraph, use.start, use.end), right.written, in_words, quote)


def _mark_given_name(
    copy: Copy, number: int, person: Person, sources: Sequence[SourceText], theirs: _Names
) -> None:
    """Marks "Mark Lee" where the documents tell the same of "Tom Lee", and know no Mark Lee."""
    sentence, given = copy.sentence_text(number, person.start), person.given
    if not given or not _is_a_given_name(person) or is_title_case(sentence):
        return
    named = [(source, *each) for source in sources for each in source.called(person.surname)]
    full = [(source, at, each) for source, at, each in named if each.given and _is_a_given_name(each)]
    if agreeing := [(source, at, each) for source, at, each in full if each.may_be(person)]:
        if all(_have_other_initials(person, each) for _, _, each in agreeing):
            _mark_person(copy, number, person, *agreeing[0])
        return
    if given in theirs.beside.get(("", person.surname), ()):
        return
    offices = {title.office for title in person.titles} - COURTESIES
    in_draft = [each for _, each in copy.called(person.surname) if each.given]
    for source, at, other in full[:_MOST_USES]:
        told = source.sentence_text(at, other.start)
        names = " ".join((*person.parts, *other.parts))
        shared = shared_content(sentence, told, apart_from=names)
        may_be_kin = KIN.search(sentence) or any(each.may_be(other) for each in in_draft)
        has_the_office = bool(offices & {title.office for title in other.titles})
        if other.given and other.given in folded(sentence).split():
            continue
        if shared >= (0.9 if may_be_kin else _RETOLD) or (has_the_office and not may_be_kin):
            _mark_person(copy, number, person, source, at, other)
            return


def _is_a_given_name(person: Person) -> bool:
    given = person.given or ""
    if len(given) == 1 or is_given_name(given):
        return True
    return not is_known_word(given) and (bool(person.titles) or not is_known_word(person.surname))


def _have_other_initials(one: Person, other: Person) -> bool:
    """True of "Ann B. Lee" and "Ann C. Lee"."""
    if len(one.parts) != 3 or len(other.parts) != 3 or min(len(one.parts[1]), len(other.parts[1])) > 1:
        return False
    return one.parts[1][0] != other.parts[1][0]


def _mark_person(copy: Copy, number: int, person: Person, source: SourceText, at: int, right: Person) -> None:
    claimed = copy.paragraphs[number][person.start : person.end]
    stated = source.paragraphs[at][right.start : right.end]
    stated = stated.title() if stated.isupper() else stated
    in_words = f"The source gives this name as “{stated}”, not “{claimed}”."
    quote = source.quote(at, right.start, right.end)
    copy.mark("name", (number, person.start, person.end), stated, in_words, quote)
