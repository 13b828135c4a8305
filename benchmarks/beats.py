"""Precision and recall of beats' subjects on real days. July chose the thresholds, and August is held out.

python -m benchmarks.beats DATA
"""

import argparse
from pathlib import Path
from statistics import fmean

from benchmarks.story_sets import KeptVectors, real_days
from teller.stories.beats import beats_of
from teller.stories.records import Said
from teller.stories.settings import BeatSettings
from teller.text.trimmings import without_outlet

_SAMPLE = 400
_TUNED = {
    "Health: hospitals, disease outbreaks, vaccines and medicines": "health",
    "health": "health",
    "sport": "sport",
    "Football, tennis and other sports": "sport",
    "We cover climate change and extreme weather, such as floods, heatwaves and wildfires.": "climate",
    "Technology: AI, social media and big tech companies": "tech",
    "business and the economy": "economy",
    "Immigration, asylum and deportation": "migration",
    "The war in Ukraine": "ukraine",
    "UK politics": "uk-politics",
    "Anything about music, film, books or the arts": "arts",
    "Conflict in the Middle East": "middle-east",
    "wildfires": "wildfires",
    "Football": "football",
    "Earthquakes": "earthquakes",
    "US elections and campaigns": "us-elections",
}
_REWORDED = {
    "Our reporter follows doctors, diseases and how patients are treated": "health",
    "Sports desk": "sport",
    "Storms, droughts, fires and a warming planet": "climate",
    "Silicon Valley and artificial intelligence": "tech",
    "Money: jobs, prices, trade and markets": "economy",
    "Migrants and borders": "migration",
    "Russia's invasion of Ukraine": "ukraine",
    "Westminster and the British parties": "uk-politics",
    "showbiz": "arts",
    "Israel, Gaza, Lebanon and Iran": "middle-east",
}


def measure(data: Path, month: int, wordings: dict[str, str], embed: KeptVectors) -> None:
    rows = Path(__file__).with_suffix(".tsv").read_text().splitlines()[1:]
    labels = {article: subjects for article, *subjects in map(str.split, rows)}
    sample = sorted(real_days(data, month), key=lambda each: each.article_id)[:_SAMPLE]
    headlines = [without_outlet(each.title) for each in sample]
    items = [Said(a.article_id, a.text or h, headline=h) for a, h in zip(sample, headlines, strict=True)]
    found = beats_of(items, {about: BeatSettings(about=about) for about in wordings}, embed)
    scores = []
    for about, subject in wordings.items():
        true, arguable = ({key for key in labels if mark in labels[key]} for mark in (subject, f"{subject}?"))
        true &= {each.claim_id for each in items}
        given = {item.claim_id for item, beats in zip(items, found, strict=True) if about in beats} - arguable
        scores.append((len(given & true) / max(1, len(given)), len(given & true) / len(true)))
        print(f"  precision {scores[-1][0]:.2f}  recall {scores[-1][1]:.2f}  of {len(true):2}  {about}")
    precision, recall = map(fmean, zip(*scores, strict=True))
    print(f"  precision {precision:.2f}  recall {recall:.2f}  on average")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds each data set's own")
    data, embed = parser.parse_args().data, KeptVectors()
    for name, month, wordings in (
        ("July", 7, _TUNED),
        ("August", 8, _TUNED),
        ("August, reworded", 8, _REWORDED),
    ):
        print(name)
        measure(data, month, wordings, embed)
    embed.save()


if __name__ == "__main__":
    main()
