"""The check of a draft, from its files to a result for each sentence."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from typing import Any

from teller.drafts import elsewhere
from teller.drafts.claims import claims_of
from teller.drafts.comparing import Compared
from teller.drafts.proofreading import Models, Proofreader
from teller.drafts.records import DraftSentence, DraftText, GivenFile, Reference
from teller.drafts.results import Outcome, PlacedSentence
from teller.errors import InputError, TellerError, cause_of
from teller.pipeline import models
from teller.pipeline.drafts.files import read_files
from teller.pipeline.drafts.rulings import repeats_in
from teller.pipeline.drafts.tables import GivenSeries
from teller.pipeline.drafts.verdicts import DeskSources
from teller.pipeline.scoring.rules import open_panel
from teller.publish.results import blank_result
from teller.remote.calls import privately
from teller.remote.streams import Steps
from teller.statistics.checking import Occasion
from teller.turns import awaited
from teller.workspace import CONFIG_FILE, Workspace


def draft_steps(workspace: Workspace, draft: GivenFile, against: Sequence[GivenFile]) -> Steps:
    """First the draft's `sentences` and `notes`, and then each result. Any thread may take a step."""
    with closing(_steps(workspace, draft, against)) as steps:
        while True:
            with awaited(), privately():
                step = next(steps, None)
            if step is None:
                return
            yield step


def _steps(workspace: Workspace, file: GivenFile, against: Sequence[GivenFile]) -> Steps:
    _refuse_servers(workspace)
    draft, references = read_files(file, against, workspace.now())
    notes = [f"{file.name}: {each}" for each in draft.omissions]
    notes += [f"{reference.name}: {each}" for reference in references for each in reference.omissions]
    yield {"sentences": [_placed(each) for each in draft.sentences], "notes": notes}
    check = _Check(workspace, draft, references)
    for number, sentence in enumerate(draft.sentences):
        try:
            result = check.result(number)
        except (TellerError, OSError):
            raise
        except Exception as error:  # a failure belongs to its sentence
            result = blank_result() | {"claim": sentence.text, "failure": cause_of(error)}
            result |= {"problems": [], "outcome": "not_checked", "passages": []}
        yield result | _placed(sentence)


class _Check:
    def __init__(self, workspace: Workspace, draft: DraftText, references: Sequence[Reference]) -> None:
        if (reader := models.reader(workspace, "drafts.model")) is None:
            raise InputError(f"Mend {CONFIG_FILE}: drafts.model must name an NLI model under [models].")
        using = Models(models.embedder(workspace).embed, reader, models.worthiness(workspace))
        self._draft, self._now = draft, workspace.now()
        self._claims = claims_of(draft, self._now)
        self._proofreader = Proofreader(draft, references, workspace.today(), using)
        self._tables, self._desk = GivenSeries(references), DeskSources(workspace)
        self._repeats = repeats_in(workspace, draft, self._claims)

    def result(self, number: int) -> dict[str, Any]:
        sentence, said = self._draft.sentences[number], self._claims[number]
        (hits,) = self._desk.evidence([(said.claim, said.context)]) if said.is_asserted else ([],)
        result = self._desk.verdict(said.claim, said.context, hits)
        opening = " ".join(filter(None, [said.context.headline, said.context.lead])) or None
        figures = self._tables.check(said.claim, Occasion(self._now, None, said.context.place, opening))
        others = [*elsewhere.of_a_table(sentence, figures), *elsewhere.of_a_verdict(sentence, result)]
        if ruled := self._repeats.get(number):
            others.insert(0, elsewhere.of_a_ruling(sentence, ruled))
        worked_out = figures.calculation.outcome if figures.calculation else ""
        found = self._proofreader.read(number, others, {"agrees": True, "differs": False}.get(worked_out))
        passages = [*filter(None, [elsewhere.cells_of(figures)]), *found.passages]
        return result | {
            "claim": sentence.text,
            "problems": [asdict(each) for each in found.problems],
            "outcome": _outcome(found, result["status"]),
            "passages": [asdict(each) for each in passages],
        }


def _outcome(found: Compared, status: str) -> Outcome:
    if found.problems:
        return "wrong" if any(each.is_wrong for each in found.problems) else "not_found"
    return "borne_out" if found.is_borne_out or status == "supported" else "nothing_raised"


def _placed(sentence: DraftSentence) -> PlacedSentence:
    return {"sentence": sentence.text, "part": sentence.part, "paragraph": sentence.paragraph}


def _refuse_servers(workspace: Workspace) -> None:
    config = workspace.config
    used = [
        config.drafts.model,
        config.findings.model,
        config.claims.paraphrase_model,
        config.evidence.query_model,
    ]
    used += [each.model for each in open_panel(workspace).questions.values() if each.setting == "evidence"]
    servers = [name for name in used if name in config.models and config.models[name].kind == "server"]
    if servers and not config.drafts.use_model_servers:
        raise InputError(
            f"A draft is confidential, and the model {servers[0]} is on a server. If that server is "
            f"your own, set drafts.use_model_servers = true in {CONFIG_FILE}."
        )
