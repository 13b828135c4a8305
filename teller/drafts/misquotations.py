"""Finding what a quotation of a few words should have been, from the sentence that it stands in."""

from collections.abc import Iterator, Sequence

from teller.drafts.passages import Passages
from teller.drafts.records import Quote
from teller.drafts.retellings import Retellings, Retold
from teller.drafts.source_texts import Copy, SourceText
from teller.text.prose import LONGEST_SENTENCE, content_of
from teller.text.spoken_words import SMALL_WORDS, Word, sound_the_same, spoken_words

_RETOLD, _MOST_TRIED = 0.5, 3


def quoted_in_their_place(
    copy: Copy, number: int, words: Sequence[Word], passages: Passages, retellings: Retellings
) -> tuple[str, Quote] | None:
    """The words of a quotation in a sentence that the draft's retells, if they are like the draft's."""
    text, keys = copy.paragraphs[number], [each.key for each in words]
    if passages.has(keys):
        return None
    first, last = copy.sentence_at(number, words[0].start)
    if last - first > LONGEST_SENTENCE:
        return None
    content = content_of(text[first:last])
    around = spoken_words(text[first : words[0].start]), spoken_words(text[words[-1].end : last])
    before, after = ([each.key for each in side] for side in around)
    for retold in retellings.of(content)[:_MOST_TRIED]:
        source = retold.voices.prose
        assert isinstance(source, SourceText)
        is_retold = retold.shared >= max(2, _RETOLD * len(content))
        for theirs, their_before, their_after in _stretches(retold, len(keys)) if is_retold else ():
            said = [each.key for each in theirs]
            if sound_the_same(keys, said):
                return None
            shared = set(keys) & set(said)
            is_alike = bool(shared - SMALL_WORDS) and 2 * len(shared) >= max(len(keys), len(said)) - 1
            # The draft may quote in full what the source quotes a word or two of.
            is_alike = is_alike and not (_is_within(said, keys) and len(keys) > len(said) + 1)
            is_in_place = their_before[-2:] == before[-2:] and their_after[:2] == after[:2]
            if (is_alike or is_in_place) and not _is_within(said, [*before, *after]):
                start, end = theirs[0].start, theirs[-1].end
                return source.paragraphs[retold.paragraph][start:end], source.quote(
                    retold.paragraph, start, end
                )
    return None


def _stretches(retold: Retold, length: int) -> Iterator[tuple[list[Word], list[str], list[str]]]:
    """Each short quotation of a sentence, with the words before it and after it."""
    prose, (first, last) = retold.voices.prose, retold.span
    text = prose.paragraphs[retold.paragraph][first : min(last, first + LONGEST_SENTENCE)]
    words = [Word(key, first + start, first + end) for key, start, end in spoken_words(text)]
    keys = [each.key for each in words]
    spans = [prose.quotation_at(retold.paragraph, each.start) for each in words]
    for quotation in filter(None, dict.fromkeys(spans)):
        start, size = spans.index(quotation), spans.count(quotation)
        if size <= length + 3:
            yield words[start : start + size], keys[:start], keys[start + size :]


def _is_within(said: list[str], others: list[str]) -> bool:
    return f" {' '.join(said)} " in f" {' '.join(others)} "
