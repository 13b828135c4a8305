"""Reading captured feeds: `python -m benchmarks.ingest_captures FOLDER`.

The folder's SOURCES.tsv gives each `file` and its number of `entries`.
"""

import argparse
import csv
import re
from datetime import UTC, datetime
from pathlib import Path

from teller.pipeline.news.polling import read_file
from teller.web.settings import WebSettings

# Replacement and control characters, UTF-8 read as Windows-1252, and markup that was left in.
_GARBLED = re.compile(r"[\ufffd\x80-\x9f]|Ã[\xa0-\xbf]|â€|&(?:amp|quot|nbsp|#\d+);|</?(?:p|div|a|br)[ >]")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    with (folder / "SOURCES.tsv").open(encoding="utf-8", newline="") as file:
        captures = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    whole = total = garbled = 0
    for capture in captures:
        entries = read_file(folder / capture["file"], WebSettings().max_bytes, datetime.now(UTC)).entries
        faults = [found[0] for entry in entries if (found := _GARBLED.search(f"{entry.title} {entry.text}"))]
        if faults or len(entries) != int(capture["entries"]):
            print(f"{capture['file']}: {len(entries)} of {capture['entries']} entries, garbled: {faults}")
        whole += len(entries) == int(capture["entries"])
        total, garbled = total + len(entries), garbled + len(faults)
    print(
        f"{whole} of {len(captures)} captures have the expected count; {garbled} of {total} entries garbled"
    )


if __name__ == "__main__":
    main()
