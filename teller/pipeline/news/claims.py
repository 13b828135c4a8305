"""From stored articles, or from what a user types, to claims."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from functools import partial

from filelock import FileLock

from teller.claims.context import context_of
from teller.claims.dating import Printing, first_printed
from teller.claims.events import Events
from teller.claims.extraction import Extractor, successors
from teller.claims.grouping import Grouper, Judge, Wording, claim_id_in, wording_of
from teller.claims.records import ArticleText, Sentence, Statement
from teller.claims.unchanged import with_earlier_claims
from teller.claims.worthiness import Scorer
from teller.errors import InputError
from teller.failures import Attempts, Subject
from teller.items import ClaimContext
from teller.pipeline.models import paraphrase_judge, worthiness, writer
from teller.pipeline.news.rekeying import rekey_wordings
from teller.text.facts import facts_of
from teller.warehouse import claims as stored
from teller.warehouse.claim_contexts import add_contexts, claims_ever_in, occurrences
from teller.warehouse.claims import Sighting, UnreadArticle
from teller.warehouse.connection import transaction
from teller.warehouse.failures import failures_in, record_outcomes
from teller.workspace import Workspace

log = logging.getLogger(__name__)

MAX_CLAIM_CHARACTERS = 10_000
_ARTICLES_PER_BATCH = 200


@dataclass(frozen=True)
class ClaimCounts:
    articles: int = 0
    new_claims: int = 0
    sightings: int = 0
    set_aside: int = 0


def extract_claims(workspace: Workspace, scorer: Scorer | None = None) -> ClaimCounts:
    """Reads every article that is new or edited. Each batch is stored whole, so a stopped run resumes."""
    extractor, judge = _extractor(workspace, scorer), paraphrase_judge(workspace)
    total = ClaimCounts()
    workspace.state.mkdir(parents=True, exist_ok=True)
    # Two runs at once would each mint their own claim for one statement, so the second waits.
    with FileLock(workspace.state / "claims.lock"):
        rekey_wordings(workspace)
        while articles := _due_articles(workspace):
            attempts = Attempts(_subject)
            for counts in attempts.together(articles, partial(_read_batch, workspace, extractor, judge)):
                total = ClaimCounts(*map(sum, zip(astuple(total), astuple(counts), strict=True)))
            if attempts.failed:
                with transaction(workspace) as db:
                    record_outcomes(db, "extract", dict(attempts.failed))
            log.info("Read %d articles: %d new claims", total.articles, total.new_claims)
    return total


def register_claims(
    workspace: Workspace, texts: Sequence[str], contexts: Sequence[ClaimContext] = ()
) -> list[str]:
    """A claim_id for each text, as it is written. Someone asked for these, so their check-worthiness is 1.

    `contexts` is empty, or has one for each text. The same words with another date, place or speaker are
    another claim. Those of an article are matched to their event, as in a feed.
    """
    for number, text in enumerate(texts, start=1):
        if not text.strip():
            raise InputError(f"Claim {number} is empty: give the words to check.")
        if len(text) > MAX_CLAIM_CHARACTERS:
            raise InputError(
                f"Claim {number} is over the limit of {MAX_CLAIM_CHARACTERS:,} characters: shorten it."
            )
    contexts = contexts or [ClaimContext()] * len(texts)
    # A command line in another encoding arrives with halves of characters, which cannot be stored.
    wordings = [wording_of(text.encode(errors="replace").decode()) for text in texts]
    asked = list(zip(wordings, contexts, strict=True))
    with transaction(workspace) as db:
        events = Events(
            occurrences(db, [each.claim_id for each, context in asked if _is_an_articles(context)])
        )
        claim_ids = [
            events.place(each.wording, each.claim_id, context)
            if _is_an_articles(context)
            else claim_id_in(each.wording, context)
            for each, context in asked
        ]
        claims = [
            (each if each.claim_id == claim_id else Wording(claim_id, each.wording, "", []), 1.0)
            for each, claim_id in zip(wordings, claim_ids, strict=True)
        ]
        stored.add_claims(db, claims, {claim_id: first for claim_id, (_, first) in events.added.items()})
        add_contexts(db, dict(zip(claim_ids, contexts, strict=True)))
    return claim_ids


def _is_an_articles(context: ClaimContext) -> bool:
    return bool(context.headline or context.lead)


def claims_in(workspace: Workspace, title: str, text: str) -> list[str]:
    """An article's top claims, best first. Nothing is stored."""
    return [statement.claim for statement in top_statements(workspace, ArticleText(title, text))]


def top_statements(workspace: Workspace, article: ArticleText) -> list[Statement]:
    extractor = _extractor(workspace)
    (statements,) = extractor.read([article])
    return extractor.choose(statements)


def _extractor(workspace: Workspace, scorer: Scorer | None = None) -> Extractor:
    scorer = scorer or worthiness(workspace)
    return Extractor(workspace.config.claims, scorer, writer(workspace, "claims.extractor_model"))


def _subject(article: UnreadArticle) -> Subject:
    return Subject("article", article.article_id, article.title or article.url or "", article.version_id)


def _due_articles(workspace: Workspace) -> list[UnreadArticle]:
    with transaction(workspace) as db:
        failures = failures_in(db, "extract")
        unread = stored.unread_articles(db, _ARTICLES_PER_BATCH + len(failures.by_id))
    return [each for each in unread if not failures.holds(_subject(each), db.now)][:_ARTICLES_PER_BATCH]


def _read_batch(
    workspace: Workspace, extractor: Extractor, judge: Judge | None, articles: Sequence[UnreadArticle]
) -> ClaimCounts:
    reread = [article.article_id for article in articles if article.reading > 1]
    with transaction(workspace) as db:
        sighted, carried = stored.sightings_in(db, reread), claims_ever_in(db, reread)
        versions = stored.versions_of(db, [article.article_id for article in articles])
    earlier = {
        each.article_id: [old for old in sighted if old.article_id == each.article_id] for each in articles
    }
    read = _statements(articles, extractor, earlier)
    # A claim still in an edited article stays, even if newer sentences now outscore it.
    became = {each: successors([old.statement for old in earlier[each]], read[each]) for each in read}
    chosen = {each: extractor.choose(read[each], list(became[each].values())) for each in read}
    scores = {statement.claim: statement.checkworthiness for each in chosen.values() for statement in each}
    wordings = {claim: wording_of(claim) for claim in scores}

    with transaction(workspace) as db:
        known = stored.wordings_near(db, list(wordings.values()))
    grouper = Grouper(known, judge)
    firsts = {claim: grouper.place(wording) for claim, wording in wordings.items()}
    score_of = {wording.wording: scores[claim] for claim, wording in wordings.items()}
    with transaction(workspace) as db:
        events = Events(occurrences(db, set(firsts.values())))

    sightings, set_aside = [], []
    for article in articles:
        each, reading = article.article_id, {"article_id": article.article_id, "reading": article.reading}
        claim_ids = _claim_ids(article, chosen[each], firsts, carried, events)
        found = _sightings(article, chosen[each], claim_ids, earlier[each], became[each], versions.get(each))
        sightings += [vars(sighting) | reading | {"replaces": replaces} for sighting, replaces in found]
        set_aside += [
            _set_aside(article, statement) | reading for statement in read[each] if statement.reason
        ]
    new = [(each, score_of[each.wording]) for each in grouper.added if each.is_original]
    new += [(Wording(each, claim, "", []), scores[claim]) for each, (claim, _) in events.added.items()]
    with transaction(workspace) as db:
        minted = stored.add_claims(db, new, {each: first for each, (_, first) in events.added.items()})
        stored.add_wordings(db, [each for each in grouper.added if not each.is_original])
        stored.add_readings(db, articles)
        db.append("sightings", sightings)
        db.append("set_aside", set_aside)
        record_outcomes(db, "extract", dict.fromkeys(map(_subject, articles)))
    return ClaimCounts(len(articles), minted, len(sightings), len(set_aside))


def _claim_ids(
    article: UnreadArticle,
    chosen: Sequence[Statement],
    firsts: Mapping[str, str],
    carried: Mapping[tuple[str, str], str],
    events: Events,
) -> dict[str, str]:
    """An article that has carried some words keeps their claim, whatever else in it has been edited."""
    return {
        each.claim: carried.get((article.article_id, firsts[each.claim]))
        or events.place(
            each.claim, firsts[each.claim], context_of(_text(article), article.seen_at, each.speaker)
        )
        for each in chosen
    }


def _text(article: UnreadArticle) -> ArticleText:
    return ArticleText(article.title, article.text, article.url, article.categories)


def _statements(
    articles: Sequence[UnreadArticle], extractor: Extractor, earlier: Mapping[str, Sequence[Sighting]]
) -> dict[str, list[Statement]]:
    texts = {each.article_id: _text(each) for each in articles if each.skip_reason in {None, "old"}}
    read = {
        each: with_earlier_claims(texts[each], found, [(old.statement, old.wording) for old in earlier[each]])
        for each, found in zip(texts, extractor.read(list(texts.values())), strict=True)
    }
    for article in articles:
        headline = Sentence(article.title, "title", 0, len(article.title))
        satire = [Statement(headline, article.title, reason="satire")]
        read.setdefault(article.article_id, satire if article.skip_reason == "satire" else [])
    return {article.article_id: read[article.article_id] for article in articles}


def _place(article: UnreadArticle, sentence: Sentence) -> Sentence:
    return replace(sentence, part="summary") if article.is_summary and sentence.part == "text" else sentence


def _set_aside(article: UnreadArticle, statement: Statement) -> dict[str, object]:
    row = vars(_place(article, statement.sentence)) | {"reason": statement.reason}
    return row | {"wording": statement.claim} if statement.reason == "ungrounded" else row


def _sightings(
    article: UnreadArticle,
    chosen: Sequence[Statement],
    claim_ids: dict[str, str],
    earlier: Sequence[Sighting],
    became: dict[str, Statement],
    versions: Sequence[Printing] | None,
) -> Iterator[tuple[Sighting, str | None]]:
    """One sighting for each claim in the article, with the claim that it replaces."""
    first_seen = {old.claim_id: old.seen_at for old in earlier}
    was = {became[old.statement]: old.claim_id for old in earlier if old.statement in became}
    made = {claim_ids[statement.claim]: statement for statement in reversed(chosen)}
    for claim_id, statement in made.items():
        replaces = None if was.get(statement) in made else was.get(statement)
        seen_at = article.seen_at
        # A sentence may be older than this reading, or have come with an edit before the first.
        if versions and not replaces:
            seen_at = first_printed(statement.sentence, versions, is_first_reading=article.reading == 1)
        sighting = Sighting(
            claim_id,
            article.article_id,
            statement.claim,
            speaker=statement.speaker,
            seen_at=first_seen.get(claim_id, seen_at),
            **vars(_place(article, statement.sentence)),
        )
        yield sighting, replaces
    # Reading the page in place of the feed's summary is no retraction, unless a figure has gone.
    if article.is_summary or article.skip_reason:
        return
    for old in earlier:
        displaced = old.part == "summary" and old.claim_id not in made and old.statement not in became
        if (
            displaced
            and facts_of(old.statement).numbers <= facts_of(f"{article.title}\n{article.text}").numbers
        ):
            yield replace(old, start_offset=None, end_offset=None), None
