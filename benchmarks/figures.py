"""How well amounts are read in NewsQuant (Almasian et al. 2023): `python -m benchmarks.figures DATA`.

The sentences are dealt in blocks of five, in turn, to a part for tuning and a part for reporting.

A range counts as its two ends, in the labels and in what is read. Within a sentence each labelled value can
be matched once, by a value within 0.01% of it. A share such as "a third" is matched as 0.333, and a word such
as "hundreds" as 100 and 1,000, which is how the labels write them. Years and days are not amounts.

A unit matches when, in lower case and without plural endings:
- a measure or currency has the label's words, in its normalised form or as written, with the same "per";
  "US dollar" and "dollar" are one, since the labels use both for the same sign;
- a count's noun is one of the label's words, or a share is labelled with "%"; or
- neither side has a unit.
"""

import argparse
import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from teller.text.quantities import Quantity, quantities_in
from teller.text.vocabulary import stem

_VALUE = re.compile(r"(?<![\d.])-?[\d.]+(?:e[-+]?\d+)?")


@dataclass(frozen=True)
class _Label:
    value: float
    written: str
    normalised: str


def _labels(sentence: dict) -> Iterator[_Label]:
    for each in sentence["quantities"]:
        for value in _VALUE.findall(each["value"].replace(",", "")):
            yield _Label(float(value), each["unit"], each["normalized_unit"])


def _read(text: str) -> Iterator[tuple[float, Quantity]]:
    for quantity in quantities_in(text):
        yield float(quantity.value) / (100 if quantity.is_share else 1), quantity
        if quantity.numeral.form == "vague":
            yield 10 * float(quantity.value), quantity


def _words(unit: str) -> list[str]:
    unit = re.sub(r"^(?:us|united states) (?=dollar)", "", unit.lower())
    return [stem(re.sub("ies$", "y", word)) for word in re.findall(r"[^\s-]+", unit)]


def _same_unit(text: str, quantity: Quantity, label: _Label) -> bool:
    forms = [_words(label.normalised), _words(label.written)]
    if quantity.is_share:
        return "%" in label.normalised
    if quantity.unit:
        name = f"{quantity.unit.name} per {quantity.per}" if quantity.per else quantity.unit.name
        written = _words(text[quantity.numeral.end : quantity.end])
        return _words(name) in forms or (bool(written) and written in forms)
    if quantity.noun:
        return any(set(_words(quantity.noun)) <= set(form) for form in forms)
    return not forms[0]


def _score(sentences: list[dict], same_unit: Callable[[str, Quantity, _Label], bool], show: bool) -> str:
    counts: Counter[str] = Counter()
    for sentence in sentences:
        text, missed, extra = sentence["text"], list(_labels(sentence)), []
        counts["labelled"] += len(missed)
        for value, quantity in _read(text):
            counts["read"] += 1
            alike = [each for each in missed if math.isclose(each.value, value, rel_tol=1e-4)]
            if label := next((each for each in alike if same_unit(text, quantity, each)), None):
                counts["right"] += 1
                missed.remove(label)
            else:
                extra.append((value, quantity.unit.name if quantity.unit else quantity.noun, quantity.per))
        if show and (missed or extra):
            print(f"{text}\n    missed {[(each.value, each.normalised) for each in missed]}, extra {extra}")
    right, read, labelled = counts["right"], counts["read"], counts["labelled"]
    f1 = 2 * right / (read + labelled)
    return f"precision {right / read:.3f}  recall {right / labelled:.3f}  F1 {f1:.3f}  ({labelled} values)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds each data set's own")
    parser.add_argument("--part", choices=["tuning", "reporting"], default="reporting")
    parser.add_argument("--show", action="store_true", help="also print each sentence that is misread")
    arguments = parser.parse_args()
    everything = json.loads((arguments.data / "newsquant" / "NewsQuant.json").read_text(encoding="utf-8"))
    sentences = [each for at, each in enumerate(everything) if at // 5 % 2 == (arguments.part == "reporting")]
    with_unit = _score(sentences, _same_unit, arguments.show)
    print(f"{len(sentences)} sentences for {arguments.part}")
    print(f"value           {_score(sentences, lambda *_: True, show=False)}")
    print(f"value and unit  {with_unit}")


if __name__ == "__main__":
    main()
