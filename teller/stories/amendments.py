"""The facts that an outlet corrected after publishing, and the accounts that still give the old ones."""

from collections.abc import Sequence

from teller.stories.changes import Change, Versions, changes_between
from teller.stories.records import Account, Amendment, Excerpt, PointKind
from teller.text.debunking import disowns
from teller.text.opposites import are_alike
from teller.text.points import Point, is_denied, plain_key, points_in, wording_of
from teller.text.revisions import is_live, is_note, may_be_of_a_figure, owns_up, without_label
from teller.text.rival_points import counts_the_same, is_respelling, is_rounded, own_parts
from teller.text.sentences import sentence_spans
from teller.text.terms import keys_of
from teller.text.trimmings import without_outlet
from teller.text.vocabulary import stem
from teller.text.wording import fold

_MOST_CHARACTERS = 100_000
_LONGEST_SENTENCE = 1_000
_MOST_SENTENCES_CHANGED = 200
_MOST_SENTENCES_SEARCHED = 300
_LEAST_LIKENESS = 0.3
_SENTENCES_OF_A_NOTE = 3
# More changed facts than this make a page that is filled afresh, such as a day's results.
_MOST_CORRECTIONS = 4
# The share of a corrected sentence's other terms that another outlet's sentence must have.
_CONTEXT_OF_A_FIGURE, _CONTEXT = 0.3, 0.5


def amendments_between(before: Account, after: Account) -> list[Amendment]:
    """The facts corrected from one version of an article to the next, each once, the headline's first."""
    old, new = _sentences(before), _sentences(after)
    gone, come = _lacking(old, new), _lacking(new, old)
    headlines = _headline(before), _headline(after)
    pairs = [headlines, *_paired(*([each for each in side if not is_note(each)] for side in (gone, come)))]
    notice = _notice(after.text, come, {sentence for _, sentence in pairs})
    names = [
        point
        for sentence in (*headlines, *gone, *come, *new[:_MOST_SENTENCES_CHANGED])
        for point in points_in(sentence)
        if point.kind in ("name", "place")
    ]
    versions = Versions(before, after, names, bool(notice))
    changes: list[Change] = []
    found = [each for pair in pairs for each in changes_between(*pair, versions)]
    for change in found:
        is_excused = any(each.may_be_an_update and _is_same_fact(each, change) for each in found)
        is_excused = is_excused or _is_change_of_subject(change, after, new)
        is_owned = notice and _tells_of(notice, change)
        if (is_owned or not is_excused) and not any(_is_same_fact(each, change) for each in changes):
            changes.append(change)
    if len(changes) > _MOST_CORRECTIONS and not notice:
        return []
    return [
        Amendment(
            each.kind, _excerpt(each.kind, before, each.old), _excerpt(each.kind, after, each.new), notice
        )
        for each in changes
    ]


def _headline(account: Account) -> str:
    host = "".join((account.url or "").split("/")[2:3])
    return without_label(
        without_outlet(account.title[:_LONGEST_SENTENCE], account.text[:_LONGEST_SENTENCE], host)
    )


def _sentences(account: Account) -> list[str]:
    text = account.text[:_MOST_CHARACTERS]
    return [text[start:end] for start, end in sentence_spans(text) if end - start <= _LONGEST_SENTENCE]


def _lacking(sentences: Sequence[str], others: Sequence[str]) -> list[str]:
    known = set(map(fold, others))
    return [each for each in dict.fromkeys(sentences) if fold(each) not in known][:_MOST_SENTENCES_CHANGED]


def _paired(gone: Sequence[str], come: Sequence[str]) -> list[tuple[str, str]]:
    """Each sentence that went, with the one most like it that came."""
    these, those = ([set(map(stem, fold(each).split())) for each in side] for side in (gone, come))
    likenesses = [
        (-len(one & other) / (len(one | other) or 1), abs(i - k), i, k)
        for i, one in enumerate(these)
        for k, other in enumerate(those)
    ]
    pairs: dict[int, int] = {}
    for likeness, _, i, k in sorted(likenesses):
        if -likeness >= _LEAST_LIKENESS and i not in pairs and k not in pairs.values():
            pairs[i] = k
    return [(gone[i], come[k]) for i, k in sorted(pairs.items())]


def _notice(text: str, come: Sequence[str], paired: set[str]) -> str | None:
    """The first new note that owns up to a mistake, with the sentences that finish it."""
    for at, sentence in enumerate(come):
        if not (is_note(sentence) and owns_up(sentence)):
            continue
        start = text.index(sentence)
        end = start + len(sentence)
        for following in come[at + 1 : at + _SENTENCES_OF_A_NOTE]:
            opens = text.find(following, end)
            gap = text[end:opens]
            if opens < 0 or gap.strip() or following in paired or ("\n" in gap and not is_note(following)):
                break
            end = opens + len(following)
        return text[start:end]
    return None


def _tells_of(notice: str, change: Change) -> bool:
    """Whether the note is about this change. A toll may rise while a name is being put right."""
    told = {plain_key(each) for each in points_in(notice)} | keys_of(notice)
    is_of_a_figure = change.kind == "figure" and may_be_of_a_figure(notice)
    return is_of_a_figure or bool(told & {plain_key(change.old), plain_key(change.new)})


def _is_change_of_subject(change: Change, after: Account, sentences: Sequence[str]) -> bool:
    """Whether a live page has moved on, or a headline has turned to someone else in the same text."""
    if is_respelling(change.old, change.new):
        return False
    is_a_name = change.kind in ("name", "place")
    is_headline = change.new.sentence in after.title
    is_still_named = any(change.old.words in each and not is_note(each) for each in sentences)
    return is_live(after.title, after.url) or (is_a_name and is_headline and is_still_named)


def _is_same_fact(one: Change, other: Change) -> bool:
    pairs = (one.old, other.old), (one.new, other.new)
    if {one.kind, other.kind} <= {"name", "place"}:
        return all(set(mine.parts) & set(theirs.parts) for mine, theirs in pairs)
    if {one.kind, other.kind} == {"direction"}:
        return all(are_alike(mine.words, theirs.words) or mine.key == theirs.key for mine, theirs in pairs)
    return one.kind == other.kind and all(_is_same_point(*pair) for pair in pairs)


def _is_same_point(one: Point, other: Point) -> bool:
    if one.figure and other.figure and one.figure.kind == other.figure.kind:
        return one.key == other.key or is_rounded(one, other)
    return plain_key(one) == plain_key(other)


def _excerpt(kind: PointKind, account: Account, point: Point) -> Excerpt:
    return Excerpt(account, point.sentence, wording_of(point) if kind == "negation" else point.words)


def still_carried(amendment: Amendment, account: Account) -> Excerpt | None:
    """The first sentence in which the account gives the old fact, in a like setting and without the new."""
    kind, old, new = amendment.kind, _point_of(amendment.before), _point_of(amendment.after)
    if not (old and new):
        return None
    context = keys_of(old.sentence) - keys_of(old.words)
    is_telling = kind == "figure" or is_respelling(old, new)
    for sentence in (_headline(account), *_sentences(account)[:_MOST_SENTENCES_SEARCHED]):
        shared = keys_of(sentence) & context
        if len(shared) < min(1 if is_telling else 2, len(context)):
            continue
        if is_note(sentence) or (disowns(sentence) and not disowns(old.sentence)):
            continue
        points = points_in(sentence)
        found = next((each for each in points if _gives(kind, each, old, new)), None)
        if not found or any(_gives(kind, each, new, old) for each in points):
            continue
        share = len(shared) / max(1, min(len(context), len(keys_of(sentence) - keys_of(found.words))))
        if share >= (_CONTEXT_OF_A_FIGURE if is_telling else _CONTEXT):
            return _excerpt(kind, account, found)
    return None


def _point_of(excerpt: Excerpt) -> Point | None:
    points = [each for each in points_in(excerpt.sentence) if each.kind != "negation"]
    exact = (each for each in points if excerpt.words in (each.words, wording_of(each)))
    return next(exact, None) or next((each for each in points if each.words in excerpt.words), None)


def _gives(kind: PointKind, point: Point, fact: Point, rival: Point) -> bool:
    """Whether the point says what `fact` does, and not what `rival` does."""
    if is_denied(point) != is_denied(fact):
        return False
    if kind in ("name", "place"):
        has_the_part = set(own_parts(fact, rival)[-1:]) <= set(point.parts)
        is_form = has_the_part and not (own_parts(point, fact) and own_parts(fact, point))
        return point.words[:1].isupper() and (point.key == fact.key or is_form)
    if kind == "direction":
        return point.key == fact.key or are_alike(point.words, fact.words)
    is_either = point.key != fact.key and _is_same_point(point, rival)
    return _is_same_point(point, fact) and counts_the_same(point, fact) and not is_either
