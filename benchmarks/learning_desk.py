"""Twelve weeks of a desk's rulings, through the weekly step: `python -m benchmarks.learning_desk DATA`.

The desk checks AVeriTeC's training claims, 50 a week. Each week's live rules are then tried on claims that
the desk never sees.
"""

import argparse
import random
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from benchmarks.arguments import open_lab
from benchmarks.weekly_plot import plot
from teller.cognition.backends import answerer
from teller.decision.exact import side_of
from teller.decision.examples import Example
from teller.decision.rules import RuleSet
from teller.decision.verdicts import replay
from teller.decision.witnesses import testimonies
from teller.evaluation.claim_sets import LabelledClaim
from teller.evaluation.lab import Lab
from teller.files import write_text
from teller.pipeline.evidence.sources import add_evidence
from teller.pipeline.learning.labels import add_ruling
from teller.pipeline.learning.retraining import retrain
from teller.pipeline.operations.setup import create_workspace
from teller.pipeline.scoring.checking import check_claims
from teller.pipeline.scoring.rules import live_rules, open_panel
from teller.warehouse.connection import transaction
from teller.workspace import Workspace

WEEKS, _CLAIMS_A_WEEK, _RULINGS_A_WEEK, _SLIPS = 12, 50, 25, 0.05
_TRIED_ON = 240
# As the report offers them: its accusations, and then spot checks, which are drawn by a hash of the id.
_OFFERED = """
    select claim_id from verdicts where claim_id in ? and ruling is null
    order by status not in ('contradicted', 'disputed'), md5(claim_id) limit ?
"""


@dataclass(frozen=True)
class Week:
    outcome: str
    right: int
    wrongly_supported: int
    falsely_accused: int


def tried(rule_set: RuleSet, examples: Sequence[Example], outcome: str) -> Week:
    given = Counter((replay(rule_set, each.item, each.atoms).status, each.label) for each in examples)
    right = given["supported", "true"] + given["contradicted", "false"]
    return Week(outcome, right, given["supported", "false"], given["contradicted", "true"])


def within_reach(rule_set: RuleSet, examples: Sequence[Example]) -> int:
    """How many have a passage that may be quoted for their label. No rules can get more right."""
    limits = rule_set.thresholds.model_copy(update={"supports": 0.0, "contradicts": 0.0})
    questions = limits.stance_questions
    return sum(
        any(side_of(each, limits) == one.label for each in testimonies(one.item, one.atoms, *questions))
        for one in examples
    )


def weeks(
    desk: Workspace, claims: Sequence[LabelledClaim], unseen: Sequence[Example], seed: int
) -> Iterator[Week]:
    chance, panel = random.Random(seed), open_panel(desk)
    claims = chance.sample(list(claims), len(claims))
    yield tried(live_rules(desk, panel), unseen, "")
    for start in range(0, WEEKS * _CLAIMS_A_WEEK, _CLAIMS_A_WEEK):
        new = claims[start : start + _CLAIMS_A_WEEK]
        checked = check_claims(desk, [each.text for each in new])
        labels = {result["claim_id"]: each.label for result, each in zip(checked, new, strict=True)}
        with transaction(desk) as db:
            offered = db.column(_OFFERED, [list(labels), _RULINGS_A_WEEK])
        for claim_id in offered:
            is_true = (labels[claim_id] == "true") != (chance.random() < _SLIPS)
            add_ruling(desk, claim_id, str(is_true).lower(), "The simulation", "The data set's label.")
        result = retrain(desk)
        print(f"  {result.detail}", flush=True)
        yield tried(live_rules(desk, panel), unseen, result.outcome)


def simulate(lab: Lab, split: str, seed: int) -> tuple[list[Week], int]:
    panel = open_panel(lab.workspace)
    questions = [name for name, each in panel.questions.items() if each.setting == "evidence"]
    unseen = lab.examples(
        panel, lab.cases("averitec", "dev" if split == "dev" else "test", _TRIED_ON), questions
    )
    claims = [each.claim for each in lab.cases("averitec", "train", WEEKS * _CLAIMS_A_WEEK)]
    # The desk's worker keeps the models' answers where the other benchmarks do, so that a rerun is quick.
    remembering = patch("teller.pipeline.models.answerer", lambda *given: lab.remembering(answerer(*given)))
    with tempfile.TemporaryDirectory() as folder, remembering:
        desk, found = create_workspace(Path(folder)), []
        add_evidence(desk, lab.folder / "averitec" / "train" / "corpus.jsonl", "averitec")
        for number, week in enumerate(weeks(desk, claims, unseen, seed)):
            print(f"Week {number}: {week}", flush=True)
            found.append(week)
        return found, within_reach(live_rules(desk, panel), unseen)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test", help="the claims to try rules on")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--plot", type=Path, help="an SVG file to draw the weeks in")
    lab, arguments = open_lab(parser)
    found, reach = simulate(lab, arguments.split, arguments.seed)
    first, last = (_TRIED_ON - each.right for each in (found[0], found[-1]))
    print(f"Wrong or undecided, of {_TRIED_ON}: {first}, then {last}. At the very best: {_TRIED_ON - reach}.")
    if arguments.plot:
        lines = {
            "Right statuses": [each.right for each in found],
            "False accusations": [each.falsely_accused for each in found],
        }
        promoted = [number for number, each in enumerate(found) if each.outcome == "promoted"]
        write_text(arguments.plot, plot(f"Of {_TRIED_ON} unseen claims", lines, reach, promoted))


if __name__ == "__main__":
    main()
