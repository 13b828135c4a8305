"""The time and memory to add a large table of figures, and the time to check a claim against it.

python -m benchmarks.series_scale [--series 50000] [--periods 100] [--files 1] [--keep DIR]
"""

import argparse
import random
import resource
import time
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.small_desk import empty_desk
from teller.evidence.retrieval import Query
from teller.pipeline.evidence.figures import check_figures
from teller.pipeline.evidence.sources import add_evidence
from teller.text.areas import WORLD, area_coded, countries_in
from teller.text.intervals import month
from teller.warehouse.connection import transaction

_GROUPS = (
    "farm", "factory", "school", "hospital", "harbour", "railway", "hotel", "library", "prison", "museum",
    "bakery", "quarry", "airport", "theatre", "brewery", "pharmacy", "shipyard", "laundry", "garage", "zoo",
)  # fmt: skip
_MEASURES = {
    "vacancies": "thousands", "closures": "number", "openings": "number", "accidents": "number",
    "revenue": "£ million", "debt": "£ million", "investment": "£ million", "absence rate": "%",
    "emissions": "tonnes", "fines": "£ thousand", "inspections": "number", "apprentices": "thousands",
    "energy use": "GWh", "complaints": "number", "profit margin": "%",
}  # fmt: skip
# The first is checked twice, since a process's first claim also loads the names of the series.
_CLAIMS = (
    "Farm vacancies in France were 40,000 in May 2024.",
    "Hotel revenue in Kenya rose by 12% between 2020 and 2024.",
    "Prison complaints in Peru in December 2024 were the highest since 2018.",
    "Japan had the highest museum debt in the G7 in June 2024.",
    "Chile had the most factory accidents in the world in June 2024.",
)


def rows(series: int, periods: int) -> Iterator[str]:
    """A random walk by month for each measure of each country, which ends in December 2024."""
    places = sorted(area.name for code in countries_in(WORLD) if (area := area_coded(code)))
    months = [f"{month(2024, 12).moved(-back).start:%Y-%m}" for back in reversed(range(periods))]
    steps = random.Random(0)
    for group, measure, place in islice(product(_GROUPS, _MEASURES, places), series):
        value = steps.uniform(20, 90)
        for period in months:
            value *= steps.uniform(0.98, 1.02)
            yield f'{group.capitalize()} {measure},"{place}",{period},{value:.1f},{_MEASURES[measure]}\n'


def write_tables(folder: Path, series: int, periods: int, files: int = 1) -> Path:
    """In the plain form. Returns the folder, or its one file."""
    folder.mkdir(parents=True, exist_ok=True)
    lines = rows(series, periods)
    for number in range(files):
        with (folder / f"figures-{number}.csv").open("w", encoding="utf-8") as file:
            file.write("series,place,period,value,unit\n")
            file.writelines(islice(lines, -(-series // files) * periods))
    return folder if files > 1 else folder / "figures-0.csv"


def measure(home: Path, series: int, periods: int, files: int) -> None:
    path = write_tables(home / "tables", series, periods, files)
    workspace = empty_desk(home / "desk")
    start = time.perf_counter()
    add_evidence(workspace, path, "Made figures")
    seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    with transaction(workspace) as db:
        stored = [db.value(f"select count(*) from raw.{table}") for table in ("observations", "series")]
    print(f"Added {stored[0]:,} observations in {stored[1]:,} series: {seconds:.0f} s, {peak:.2f} GB at most")
    for claim in (_CLAIMS[0], *_CLAIMS):
        start = time.perf_counter()
        (checked,) = check_figures(workspace, [Query(claim)])
        outcome = checked.calculation and checked.calculation.outcome
        print(f"{time.perf_counter() - start:.2f} s, {outcome}: {claim}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=50_000)
    parser.add_argument("--periods", type=int, default=100)
    parser.add_argument("--files", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="Make the desk in this new folder, and leave it there.")
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        measure(given.keep or Path(scratch), given.series, given.periods, given.files)
