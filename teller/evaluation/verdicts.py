"""How right the live rules are, on a desk's own labelled file or on a public set of claims."""

from pathlib import Path

from teller.evaluation.claim_sets import CLAIM_SETS
from teller.evaluation.files import Split, sample
from teller.evaluation.lab import Lab, retrieved
from teller.evaluation.scores import share, verdict_scores
from teller.pipeline.learning.labels import read_labels
from teller.pipeline.scoring.checking import check_claims
from teller.pipeline.scoring.rules import live_rules, open_panel
from teller.workspace import Workspace


def evaluate_file(workspace: Workspace, path: Path, size: int) -> dict[str, str]:
    """Against the desk's own evidence, as `teller check` would. The labels are not kept for training."""
    labelled = sample(list(read_labels(path).items()), size)
    found = check_claims(workspace, [claim for claim, _ in labelled])
    return verdict_scores(
        [label for _, (label, _) in labelled],
        [each["status"] for each in found],
        [each["rule_risk"] for each in found],
        sum(bool(each["evidence"]) for each in found),
    )


def evaluate_claim_set(lab: Lab, dataset: str, split: Split, size: int, silent: int) -> dict[str, str]:
    panel = open_panel(lab.workspace)
    rule_set = live_rules(lab.workspace, panel)
    cases = lab.cases(dataset, split, size, silent, true_only=True)
    verdicts = lab.judged(panel, rule_set, [case.item for case in cases])
    plain = [(case, verdict) for case, verdict in zip(cases, verdicts, strict=True) if not case.silent]
    scores = verdict_scores(
        [str(case.claim.label) for case, _ in plain],
        [verdict.status for _, verdict in plain],
        [verdict.risk for _, verdict in plain],
        sum(bool(case.item.passages) for case, _ in plain),
    )
    if quiet := [verdict.status for verdict in verdicts[len(plain) :]]:
        scores["true claims contradicted, own source withheld"] = share(
            quiet.count("contradicted"), len(quiet)
        )
    claims, corpus = CLAIM_SETS[dataset](lab.data, split)
    if conflicting := sample([each for each in claims if each.label is None], size // 8):
        items = retrieved(lab.retriever(f"{dataset}/{split}", corpus), conflicting, {})
        statuses = [verdict.status for verdict in lab.judged(panel, rule_set, items)]
        for status in ("disputed", "contradicted"):
            scores[f"claims with conflicting evidence called {status}"] = share(
                statuses.count(status), len(statuses)
            )
    return scores
