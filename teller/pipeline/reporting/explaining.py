"""Writing explanations for the report's top claims within a budget, and for an editor who asks."""

import logging
import time
from collections.abc import Sequence
from functools import partial

from filelock import FileLock

from teller.errors import InputError
from teller.explain import refinement
from teller.explain.guard import Guard
from teller.explain.looking_up import LookUp
from teller.explain.rationales import choose, rationales
from teller.explain.records import RATIONALES, Kind, Side
from teller.explain.writing import Explainer
from teller.failures import Attempts, Subject
from teller.pipeline.models import reader, writer
from teller.pipeline.scoring.planning import search_for
from teller.warehouse.claims import text_of
from teller.warehouse.connection import Reader, transaction
from teller.warehouse.drafts import Explained, read_explained, store_explained
from teller.warehouse.failures import failures_in, record_outcomes
from teller.warehouse.verdicts import with_a_status
from teller.workspace import CONFIG_FILE, Workspace

log = logging.getLogger(__name__)

MAX_QUESTION_CHARACTERS = 500
_WRITTEN_AT_ONCE = 5


def open_explainer(workspace: Workspace) -> Explainer:
    model, judge = writer(workspace, "explain.model"), reader(workspace, "explain.judge_model")
    entailment = reader(workspace, "explain.guard_model")
    if not (model and judge and entailment):
        raise InputError(f"Mend {CONFIG_FILE}: this needs explain.model, judge_model and guard_model.")
    return Explainer(model, judge, Guard(entailment))


def worth_trying(workspace: Workspace, claim_ids: Sequence[str]) -> list[str]:
    """Those claims, after any whose explanation failed earlier, and less those that would only fail again."""
    with transaction(workspace) as db:
        failures = failures_in(db, "explain")
        listed = dict.fromkeys([*failures.by_id, *claim_ids])
        return [each for each in listed if not failures.holds(_subject(db, each), db.now)]


def _subject(db: Reader, claim_id: str) -> Subject:
    return Subject("claim", claim_id, text_of(db, claim_id))


def explain_claims(workspace: Workspace, claim_ids: Sequence[str], *, is_asked: bool = False) -> None:
    """Given best first. Each step is stored, so the next run goes on. `is_asked` lifts `explain.claims`."""
    settings = workspace.config.explain
    most = len(claim_ids) if is_asked else settings.claims
    deadline = time.monotonic() + settings.budget_minutes * 60
    with transaction(workspace) as db:
        decided = with_a_status(db, claim_ids)
    # A claim with no status has nothing to explain, but its rationales are what an advisor reads.
    wanted = [each for each in claim_ids if each in decided or workspace.advisor.exists()][:most]
    if not (wanted and settings.model):
        return
    with transaction(workspace) as db:
        subjects = {each: _subject(db, each) for each in wanted}
    attempts = Attempts(subjects.__getitem__)
    with _alone(workspace):
        attempts.together(wanted, partial(_explain, workspace, open_explainer(workspace), deadline))
    with transaction(workspace) as db:
        record_outcomes(db, "explain", attempts.outcomes)


def why_unpublished(workspace: Workspace, claim_id: str) -> str | None:
    """What was wrong with the model's draft for the claim's present verdict, if it wrote one that fell."""
    if not workspace.config.explain.model:
        return None
    version = open_explainer(workspace).version
    with transaction(workspace) as db:
        talks = [each.conversation for each in read_explained(db, [claim_id], version)]
    return next((each.fault for talk in talks for each in talk.attempts if each.kind == "evidence"), None)


def _explain(workspace: Workspace, explainer: Explainer, deadline: float, claim_ids: Sequence[str]) -> None:
    settings = workspace.config.explain
    refined = [
        each
        for each in with_rationales(workspace, explainer, claim_ids, deadline)
        if each.conversation.case.status in settings.refine and each.conversation.case.quotes
    ]
    for each in (each for each in refined if not each.conversation.is_over):
        each.conversation.look_up = LookUp(*search_for(workspace, each.claim_id))
    while (
        going := [each for each in refined if not each.conversation.is_over]
    ) and time.monotonic() < deadline:
        log.info("Refining %d explanations: round %d", len(going), len(going[0].conversation.rounds) + 1)
        refinement.next_round(explainer, [each.conversation for each in going])
        if settings.summary:
            refinement.summarise(
                explainer, [each.conversation for each in going if each.conversation.is_over]
            )
        _store(workspace, explainer, going)


def ask_about(workspace: Workspace, claim_id: str, question: str, editor: str) -> str | None:
    """One round with an editor as the questioner. Returns why it brought no answer, if it brought none."""
    question = check_question(question)
    explainer = open_explainer(workspace)
    with _alone(workspace):
        with transaction(workspace) as db:
            found = read_explained(db, [claim_id], explainer.version)
        if not found:
            raise InputError(f"The claim {claim_id} has not been checked, so there is nothing to ask about.")
        talk = found[0].conversation
        talk.look_up = LookUp(*search_for(workspace, claim_id))
        refinement.ask(explainer, talk, question, editor)
        _store(workspace, explainer, found)
    fault = talk.attempts[-1].fault
    return f"{fault} They hold no evidence on this claim." if fault and not talk.case.quotes else fault


def check_question(question: str) -> str:
    question = " ".join(question.encode(errors="replace").decode().split())
    if not 0 < len(question) <= MAX_QUESTION_CHARACTERS:
        raise InputError(f"Ask a question of at most {MAX_QUESTION_CHARACTERS} characters.")
    return question


def with_rationales(
    workspace: Workspace,
    explainer: Explainer,
    claim_ids: Sequence[str],
    deadline: float,
    for_advisor: bool = False,
) -> list[Explained]:
    """Those of the claims that have them, or got them in time. An advisor reads the labels of all three."""
    with transaction(workspace) as db:
        claims = read_explained(db, claim_ids, explainer.version)
    shown: list[Kind] = ["evidence", *workspace.config.explain.opinions]
    kinds = RATIONALES if for_advisor or workspace.advisor.exists() else shown
    new = [each for each in claims if _lacking(each, kinds)]
    for start in range(0, len(new), _WRITTEN_AT_ONCE):
        if start and time.monotonic() > deadline:
            break
        log.info("Writing explanations: %d of %d done", start, len(new))
        chunk = new[start : start + _WRITTEN_AT_ONCE]
        for kind in kinds:
            talks = [each.conversation for each in chunk if kind in _lacking(each, kinds)]
            written = rationales(explainer, [each.case for each in talks], [kind], {kind} - set(shown))
            for talk, attempts in zip(talks, written, strict=True):
                talk.attempts += attempts
        _advise(workspace, [each for each in chunk if each.advice is None])
        _store(workspace, explainer, chunk)
    return [each for each in claims if not _lacking(each, kinds)]


def _lacking(each: Explained, kinds: Sequence[Kind]) -> set[Kind]:
    talk = each.conversation
    possible = {kind for kind in kinds if talk.case.quotes or kind != "evidence"}
    return possible - {attempt.kind for attempt in talk.attempts}


def _advise(workspace: Workspace, claims: Sequence[Explained]) -> None:
    if not (claims and workspace.advisor.exists()):
        return
    from teller.explain import advisor

    talks = [each.conversation for each in claims]
    encoded = advisor.encode(
        [each.case.claim for each in talks],
        [each.attempts for each in talks],
        workspace.config.explain.advisor_encoder,
    )
    for each, advice in zip(claims, advisor.advise(advisor.load(workspace.advisor), encoded), strict=True):
        each.advice = float(advice)
    with transaction(workspace) as db:
        db.append("advice", [{"claim_id": each.claim_id, "advice": each.advice} for each in claims])


def _store(workspace: Workspace, explainer: Explainer, claims: Sequence[Explained]) -> None:
    model = workspace.config.models[workspace.config.explain.model].name
    with transaction(workspace) as db:
        for each in claims:
            talk = each.conversation
            advice: Side | None = None if each.advice is None else "false" if each.advice > 0 else "true"
            store_explained(db, each, choose(talk.case, talk.attempts, advice), explainer.version, model)


def _alone(workspace: Workspace) -> FileLock:
    """Two writers at once would each number their own next round."""
    return FileLock(workspace.state / "explanations.lock")
