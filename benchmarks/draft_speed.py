"""The time to check 800 words against a 30-page PDF: `python -m benchmarks.draft_speed DATA WORKSPACE`.

The draft is made of rewrites with errors planted in them, so few sentences are copies. The report holds their
articles among others. The command runs as a user's would, while a resident holds WORKSPACE's models.
"""

import argparse
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path

from benchmarks.draft_cases import Case, load_cases, planted_drafts
from benchmarks.made_files import pdf_file, printed
from teller.resident.keeper import keeping
from teller.workspace import Workspace

_WORDS, _PAGES, _LINES, _LINE = 800, 30, 46, 90
_RUNS = 3


def _draft(cases: list[Case]) -> str:
    paragraphs: list[str] = []
    for case in cases:
        for paragraph in planted_drafts(case, "rewrite")[0][0].split("\n\n")[bool(paragraphs) :]:
            if len(" ".join(paragraphs).split()) < _WORDS:
                paragraphs.append(paragraph)
    return "\n\n".join(paragraphs)


def _report(cases: list[Case]) -> bytes:
    text = "\n\n".join(each.original for each in cases).translate(str.maketrans("“”‘’—–()\\", "\"\"''--[]/"))
    lines = [line for each in text.split("\n\n") for line in (*textwrap.wrap(each, _LINE), "")]
    pages = [lines[at : at + _LINES] for at in range(0, len(lines), _LINES)][:_PAGES]
    print(f"{len(pages)} pages, {sum(len(line.split()) for page in pages for line in page)} words")
    return pdf_file([printed(each.encode("ascii", "ignore").decode() for each in page) for page in pages])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds each data set's own")
    parser.add_argument("workspace", type=Path, help="one with sources and rulings, such as the demo's")
    arguments = parser.parse_args()
    cases = load_cases(arguments.data)
    with tempfile.TemporaryDirectory() as folder, keeping(Workspace.open(arguments.workspace)):
        draft, report = Path(folder, "draft.txt"), Path(folder, "report.pdf")
        report.write_bytes(_report(cases))
        teller = [sys.executable, "-m", "teller", "--home", str(arguments.workspace), "check", "--json"]
        draft.write_text(cases[-1].rewrite, encoding="utf-8")
        subprocess.run([*teller, "--draft", draft, "--against", report], capture_output=True, check=True)
        for run in range(_RUNS):
            draft.write_text(_draft(cases[4 * run :]), encoding="utf-8")
            began = time.monotonic()
            with subprocess.Popen(
                [*teller, "--draft", draft, "--against", report], stdout=subprocess.PIPE
            ) as one:
                times = [time.monotonic() - began for _ in one.stdout or ()]
            print(
                f"{len(times)} sentences: the first after {times[0]:.1f} s, the last after {times[-1]:.1f} s"
            )


if __name__ == "__main__":
    main()
