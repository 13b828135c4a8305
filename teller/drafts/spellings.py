"""Names that a draft spells otherwise than its documents do, or spells in two ways itself."""

from collections.abc import Iterator, Sequence
from itertools import islice

from teller.drafts.name_uses import Names, Use
from teller.drafts.records import DraftText, Problems, Reference
from teller.drafts.source_texts import Copy, SourceText
from teller.drafts.wrong_given_names import mark_given_name
from teller.text.given_names import gender_of
from teller.text.lexicon import is_common_word, word_counts
from teller.text.name_forms import (
    is_derived,
    is_given_name,
    is_known_word,
    is_nickname,
    is_plural_of,
    is_title_case,
    slips_between,
    sound_of,
)
from teller.text.places import known_place
from teller.text.prose import shared_content
from teller.text.spoken_words import american

_MOST_USES, _MOST_NAMESAKES = 30, 100
_RETOLD = 0.5


def spelling_problems(draft: DraftText, references: Sequence[Reference]) -> Problems:
    copy, sources = Copy(draft), [SourceText(each) for each in references]
    own, theirs = Names([copy]), Names(sources)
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
            mark_given_name(copy, number, person, sources, theirs)
    return copy.problems


def _all(names: Names) -> Iterator[Use]:
    return (use for uses in names.uses.values() for use in uses)


def _beside_the_same_word(use: Use, known: Names, own: Names) -> Use | None:
    """The "Stephen" of "Stephen Lee" for the "Steven" of "Steven Lee"."""
    if known is not own and any(use.key in known.beside.get(pair, ()) for pair in use.pairs):
        return None
    for pair in use.pairs:
        for key, other in islice(known.beside.get(pair, {}).items(), _MOST_NAMESAKES):
            if key != use.key and _is_slip_in_a_name(use, other, "".join(pair), is_last=bool(pair[0])):
                return other
    return None


def _is_slip_in_a_name(use: Use, other: Use, neighbour: str, is_last: bool) -> bool:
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
    if _is_another_form(one, right) and (
        is_known_word(neighbour) or is_known_word(one) or is_plural_of(one, right) or right == f"{one}s"
    ):
        return False
    if is_known_word(one) and (is_known_word(right) or is_title_case(use.sentence)):
        return not is_last and is_given_name(one) and is_given_name(right) and slips == 1
    return slips == 1 or not is_known_word(neighbour) or not is_known_word(one)


def _is_another_form(one: str, right: str) -> bool:
    """True of "Kenyan" for "Kenya", and not of "Kapln" for "Kaplan", which only ends like such a form."""
    is_whole = one.startswith(right) or right.startswith(one) or american(one) == american(right)
    return is_derived(one, right) and (is_whole or is_known_word(one) or one in word_counts())


def _follows_the(use: Use) -> bool:
    start = (use.before or use).start
    return use.prose.paragraphs[use.paragraph][max(0, start - 4) : start].lower() == "the "


def _is_abbreviation(*uses: Use) -> bool:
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


def _alone(uses: list[Use], known: Names, own: Names) -> Use | None:
    """The name that a word misspells, where no neighbour shows which is meant."""
    one = uses[0].key
    if len(one) < 3 or (known is not own and known.has(one)) or one in own.lower:
        return None
    for right in known.spelt_like(one):
        other = next((each for each in known.uses[right] if not each.written.isupper()), known.uses[right][0])
        if _is_abbreviation(uses[0], other) or _is_another_form(one, right) or is_nickname(one, right):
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


def _is_slip_alone(uses: list[Use], others: list[Use], is_own: bool) -> bool:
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


def _is_written_as_a_name(use: Use) -> bool:
    opening = use.prose.paragraphs[use.paragraph][
        use.prose.sentence_at(use.paragraph, use.start)[0] : use.start
    ]
    is_first = not opening.strip() or opening.rstrip()[-1] in "\"“‘':"
    return not is_first and not is_title_case(use.sentence)


def _stands_in_its_place(uses: list[Use], others: list[Use]) -> bool:
    return any(
        shared_content(use.sentence, other.sentence) >= _RETOLD and other.written not in use.sentence
        for use in uses[:3]
        for other in others[:_MOST_USES]
    )


def _mark(copy: Copy, use: Use, right: Use) -> None:
    stated = right.written.title() if right.written.isupper() and not use.written.isupper() else right.written
    assert isinstance(right.prose, SourceText)
    quote = right.prose.quote(right.paragraph, right.start, right.end)
    in_words = f"The source spells this name “{stated}”, not “{use.written}”."
    copy.mark("name", (use.paragraph, use.start, use.end), stated, in_words, quote)


def _mark_second_spelling(copy: Copy, uses: list[Use], own: Names) -> None:
    """Marks the rarer of the draft's two spellings, or the later."""
    in_a_name = (_beside_the_same_word(use, own, own) for use in uses)
    other = next(filter(None, in_a_name), None) or _alone(uses, own, own)
    # With no document to say which is meant, two real words or names are left alone.
    if not other or is_derived(uses[0].key, other.key) or is_known_word(uses[0].key):
        return
    rivals, first = own.uses[other.key], uses[0]
    if (-len(rivals), rivals[0].paragraph, rivals[0].start) < (-len(uses), first.paragraph, first.start):
        for use in uses:
            in_words = f"This name is “{use.written}” here and “{other.written}” elsewhere in the draft."
            copy.mark("name", (use.paragraph, use.start, use.end), other.written, in_words)


def _mark_lost_accent(copy: Copy, uses: list[Use], others: list[Use]) -> None:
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
