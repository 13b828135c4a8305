"""Article text against reference text: `python -m benchmarks.ingest_text FOLDER`.

The folder holds NAME.html beside NAME.expected.txt. Scores are averaged over pages.
"""

import argparse
import re
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from statistics import mean

from teller.ingest.pages import read_page


def token_scores(found: str, expected: str) -> tuple[float, float, float]:
    """Precision, recall and F1 over the two bags of words."""
    ours, theirs = (Counter(re.findall(r"\w+", text)) for text in (found, expected))
    shared = (ours & theirs).total()
    if not shared:
        return 0.0, 0.0, 0.0
    return shared / ours.total(), shared / theirs.total(), 2 * shared / (ours.total() + theirs.total())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    references = sorted(parser.parse_args().folder.glob("*.expected.txt"))
    if not references:
        parser.error("the folder has no NAME.expected.txt")
    rows = {}
    for reference in references:
        name = reference.name.removesuffix(".expected.txt")
        html = reference.with_name(f"{name}.html").read_bytes()
        page = read_page(html, "https://example.org/article", datetime.now(UTC))
        rows[name] = token_scores(page.text, reference.read_text(encoding="utf-8"))
    precision, recall, f1 = map(mean, zip(*rows.values(), strict=True))
    rows[f"mean of {len(references)} pages"] = precision, recall, f1
    print(f"{'':32} precision recall     F1")
    for name, (precision, recall, f1) in rows.items():
        print(f"{name:32} {precision:9.3f} {recall:6.3f} {f1:6.3f}")


if __name__ == "__main__":
    main()
