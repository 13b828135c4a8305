"""Claims against official statistics: `python -m benchmarks.official_figures DATA --set SET`.

It reports on the held-out half of a set, and with `--tuning` on the other. By default it takes each
calculation's outcome as the status. `--models` runs the whole of `teller check`, rows of tables and all.
"""

import argparse
import csv
import json
import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import statistics_sets as sets
from benchmarks.arguments import open_lab
from benchmarks.news_days import read_news_days
from benchmarks.outlets import claims_on, days_from
from benchmarks.statistics_sets import Said
from teller.errors import InputError
from teller.evaluation.lab import Lab
from teller.evaluation.scores import share
from teller.evidence.calculated import hit_of
from teller.evidence.retrieval import Query
from teller.items import ClaimContext
from teller.pipeline.evidence.figures import check_figures
from teller.pipeline.evidence.sources import add_evidence
from teller.pipeline.operations.setup import create_workspace
from teller.pipeline.scoring.checking import check_claims
from teller.text.quantities import Quantity, quantities_in
from teller.workspace import Workspace

_STATUSES = {"agrees": "supported", "differs": "contradicted"}
_NEIGHBOURS = Path(__file__).with_name("neighbours.tsv")
_ALTERED_BY = (0.7, 1.3)


@dataclass
class Run:
    lab: Lab
    is_tuning: bool
    with_models: bool
    shows: str | None

    def desk(self, *names: str) -> Workspace:
        adders = {"tsver": sets.add_tsver, "ons": sets.add_ons, "headline": sets.add_headline_files}
        return sets.desk(
            self.lab.workspace.home,
            "-".join(names),
            *(partial(adders[each], self.lab.data) for each in names),
        )

    def statuses(
        self, workspace: Workspace, said: Sequence[Said], contexts: Sequence[ClaimContext] = ()
    ) -> list[str]:
        contexts = contexts or [ClaimContext(date=each.date) for each in said]
        if self.with_models and said:
            results = check_claims(workspace, [each.claim for each in said], contexts=contexts)
            found = [(each["status"], each["explanation"]) for each in results]
        else:
            queries = [
                Query(each.claim, context=context) for each, context in zip(said, contexts, strict=True)
            ]
            found = [
                (
                    _STATUSES.get(each.calculation.outcome if each.calculation else "", "unverified"),
                    f"{hit.passage.text} {hit.note or ''}" if (hit := hit_of(each)) else "",
                )
                for each in check_figures(workspace, queries)
            ]
        for each, (status, why) in zip(said, found, strict=True):
            is_wrong = status not in (each.label, "unverified")
            if self.shows and (
                is_wrong or (self.shows == "missed" and status != each.label and each.topic != "-")
            ):
                print(f"{status}, not {each.label}: {each.claim}\n    {why}")
        return [status for status, _ in found]


def tsver(run: Run) -> None:
    claims = {"Practice": sets.tsver_claims(run.lab.data, "tsver_practice", held_out=not run.is_tuning)}
    claims |= {
        name: sets.tsver_claims(run.lab.data, name)
        for name in ("tsver_dev", "synthetic_dev")
        if run.is_tuning
    }
    for name, said in claims.items():
        given = [
            (status, each.label)
            for status, each in zip(run.statuses(run.desk("tsver"), said), said, strict=True)
            if status != "unverified"
        ]
        right = sum(status == label for status, label in given)
        print(f"{name}: a status for {share(len(given), len(said))}, right {share(right, len(given))}")


def neighbours(run: Run, file: Path = _NEIGHBOURS) -> None:
    lines = (line for line in file.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    said = [
        Said(row["claim"], datetime.fromisoformat(row["date"]).replace(tzinfo=UTC), "unverified")
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    ]
    statuses = run.statuses(run.desk("tsver", "ons", "headline"), said)
    print(f"Given a status: {share(len(said) - statuses.count('unverified'), len(said))}")


def news(run: Run) -> None:
    """Every status is printed, to be read. No other outlet is trusted."""
    days = days_from(date(2026, 7, 13), 19) if run.is_tuning else days_from(date(2026, 8, 2), 8)
    claims = [each for _, found in claims_on(run.lab, read_news_days(run.lab.data), days) for each in found]
    said = [Said(each.query.text, label="unverified") for each in claims]
    statuses = replace(run, shows="wrong").statuses(
        run.desk("tsver", "ons", "headline"), said, [each.query.context for each in claims]
    )
    print(f"{len(said)} claims:", dict(Counter(statuses)))


def ons(run: Run) -> None:
    """A figure is in the table if a series of the bulletin's topic gives it for that year or the last."""
    pairs = []
    for each in sets.ons_sentences(run.lab.data, held_out=not run.is_tuning):
        series = [json.loads(file.read_bytes()) for file in Path(each.topic).glob("timeseries/*/data.json")]
        named = [one for one in series if _rare_words(one["description"]["title"]) & _rare_words(each.claim)]
        values = [
            float(cell["value"])
            for one in named
            for cell in (*one.get("months", ()), *one.get("quarters", ()), *one.get("years", ()))
            if cell["value"]
            and each.date
            and 0 <= each.date.year - int(cell["year"]) <= 1
            and cell["year"] in each.claim
        ]
        pairs.append((each, values))
    _report([_outcomes(run, run.desk("ons"), pairs)])


def statcan(run: Run) -> None:
    """Each table has a desk of its own. The odd-numbered ones are held out."""
    outcomes = []
    for number in range(1 + run.is_tuning, 51, 2):
        with TemporaryDirectory() as folder:
            workspace, table = create_workspace(Path(folder) / "desk"), Path(folder) / "table.xlsx"
            said, values = sets.statcan_table(
                run.lab.data / "hitab_statcan" / "tables" / f"{number}.xlsx", table
            )
            try:
                add_evidence(workspace, table, "Statistics Canada")
            except InputError as error:
                print(error)
            outcomes.append(_outcomes(run, workspace, [(each, values) for each in said]))
    _report(outcomes)


def _outcomes(
    run: Run, workspace: Workspace, pairs: Sequence[tuple[Said, Sequence[float]]]
) -> list[list[str]]:
    """The statuses of all the sentences, of those with a figure from the table, and of those once altered."""
    figures = [_figure_from(each.claim, values) for each, values in pairs]
    said = [
        each if figure else replace(each, topic="-") for (each, _), figure in zip(pairs, figures, strict=True)
    ]
    altered = [_altered(each, figure) for each, figure in zip(said, figures, strict=True) if figure]
    statuses = run.statuses(workspace, [*said, *altered])
    held = [status for status, figure in zip(statuses, figures, strict=False) if figure]
    return [statuses[: len(said)], held, statuses[len(said) :]]


def _report(outcomes: Iterable[list[list[str]]]) -> None:
    true, held, altered = ([each for part in parts for each in part] for parts in zip(*outcomes, strict=True))
    print(f"True, and contradicted: {share(true.count('contradicted') + true.count('disputed'), len(true))}")
    print(f"With a figure from the table, and supported: {share(held.count('supported'), len(held))}")
    for status in ("contradicted", "supported"):
        print(f"With that figure altered, and {status}: {share(altered.count(status), len(altered))}")


def _figure_from(claim: str, values: Sequence[float]) -> Quantity | None:
    """The first that is a cell's value once rounded, and is too long to be so by mere chance."""
    for each in quantities_in(claim):
        numeral, is_age = each.numeral, each.unit and each.unit.kind in ("age", "time")
        written = claim[numeral.start : numeral.end]
        if len(re.sub(r"\D", "", written)) >= (2 if each.unit else 3) and not is_age and each.link != "range":
            half = 0.5 * 10.0 ** min(0, int(numeral.face.as_tuple().exponent)) * numeral.scale
            sizes = (1,) if each.unit and each.unit.kind == "%" else (1, 1e3, 1e6)
            if any(
                abs(abs(value) * size - float(numeral.value)) <= half for value in values for size in sizes
            ):
                return each
    return None


def _altered(said: Said, figure: Quantity) -> Said:
    """By 30%, or by three in its last digit if that is more."""
    face, numeral = float(figure.numeral.face), figure.numeral
    places = -min(0, int(numeral.face.as_tuple().exponent))
    value = face * random.Random(said.claim).choice(_ALTERED_BY)
    value = value if abs(value - face) >= 3 * 10.0**-places else face + 3 * 10.0**-places
    written = re.sub(r"[\d,.]*\d", f"{value:,.{places}f}", said.claim[numeral.start : numeral.end], count=1)
    return replace(
        said, claim=said.claim[: numeral.start] + written + said.claim[numeral.end :], label="contradicted"
    )


def _rare_words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]{6,}|\bcpih?\b|\bnhs\b", text.lower())) - {
        "number",
        "annual",
        "change",
        "sector",
    }


def main() -> None:
    measures = {each.__name__: each for each in (tsver, ons, statcan, neighbours, news)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=measures, nargs="+", required=True)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--models", action="store_true")
    parser.add_argument("--show", choices=["wrong", "missed"], help="print these claims")
    lab, arguments = open_lab(parser)
    for name in arguments.set:
        measures[name](Run(lab, arguments.tuning, arguments.models, arguments.show))


if __name__ == "__main__":
    main()
