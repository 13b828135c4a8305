"""Sentence boundaries against those of the GUM treebank: `python -m benchmarks.sentences FOLDER`.

The folder holds CoNLL-U files. In order of name, they are by turns for tuning and held out.
Paragraphs and headings are parted by blank lines, as in an article's text. A splitter gets those boundaries
for nothing, so the boundaries inside paragraphs are also scored alone. The end of a document never counts.
"""

import argparse
import textwrap
from collections.abc import Callable, Sequence
from pathlib import Path

from teller.text.sentences import sentence_spans

Paragraphs = list[list[str]]
Splitter = Callable[[str], list[tuple[int, int]]]


def read_paragraphs(path: Path) -> Paragraphs:
    paragraphs: Paragraphs = [[]]
    for line in path.read_text(encoding="utf-8").splitlines():
        if line == "# newpar":
            paragraphs.append([])
        elif line.startswith("# text = "):
            paragraphs[-1].append(line.removeprefix("# text = "))
    return [sentences for sentences in paragraphs if sentences]


def boundary_scores(
    documents: Sequence[Paragraphs], split: Splitter, *, inside_only: bool = False, width: int | None = None
) -> tuple[int, float, float, float]:
    """The number of true boundaries, then precision, recall and F1. `width` wraps each paragraph."""
    right = found = true = 0
    for paragraphs in documents:
        text, ends, breaks = "", set(), set()
        for sentences in paragraphs:
            for sentence in sentences:
                text += f"{sentence} "
                ends.add(_position(text))
            breaks.add(_position(text))
            text += "\n\n"
        if width:
            wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
            text = "\n\n".join(map(wrapper.fill, text.split("\n\n")))
        ignored = breaks if inside_only else {max(ends)}
        cuts = {_position(text[:end]) for _, end in split(text)} - ignored
        right, found, true = right + len(cuts & ends), found + len(cuts), true + len(ends - ignored)
    return true, right / found, right / true, 2 * right / (found + true)


def _position(text: str) -> int:
    """The offset of the text's end, not counting white space."""
    return len("".join(text.split()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    documents = [read_paragraphs(path) for path in sorted(parser.parse_args().folder.glob("*.conllu"))]
    if len(documents) < 2:
        parser.error("the folder needs at least two .conllu files")
    print(f"{'':44} boundaries precision recall     F1")
    for name, part in {"tuning": documents[::2], "held out": documents[1::2], "all": documents}.items():
        for way, (true, precision, recall, f1) in {
            "every boundary": boundary_scores(part, sentence_spans),
            "inside paragraphs": boundary_scores(part, sentence_spans, inside_only=True),
            "wrapped at 72 columns": boundary_scores(part, sentence_spans, width=72),
        }.items():
            print(f"{f'{name}, {way}':44} {true:10} {precision:9.3f} {recall:6.3f} {f1:6.3f}")


if __name__ == "__main__":
    main()
