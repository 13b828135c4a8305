"""Which of a desk's beats each claim belongs to."""

import re
from collections.abc import Mapping, Sequence

from teller.stories.records import Embed, Said
from teller.stories.settings import BeatSettings

BEAT_RECIPE = "beats/1"


def beats_of(items: Sequence[Said], beats: Mapping[str, BeatSettings], embed: Embed) -> list[dict[str, str]]:
    found: list[dict[str, str]] = [{} for _ in items]
    for name, beat in beats.items() if items else ():
        near = embed([f"{each.headline}. {each.claim}" for each in items]) @ embed([beat.about])[0]
        for item, reasons, score in zip(items, found, near, strict=True):
            text = f"{item.claim}\n{item.headline}\n{item.speaker or ''}"
            if any(re.search(rf"\b{re.escape(each)}\b", f"{text}\n{item.outlet}") for each in beat.mute):
                continue
            if named := [each for each in beat.names if re.search(rf"\b{re.escape(each)}\b", text)]:
                reasons[name] = f"names {named[0]}"
            elif beat.about and score > 0.25:
                reasons[name] = "its subject"
    return found
