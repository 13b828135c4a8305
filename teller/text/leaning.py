"""Whether a sentence needs the one before it to be understood."""

import re

_LEANS = re.compile(
    r"""^\W*(?:(?:But|And|However,|Yet|So)\ )?
            (?i:he|she|it|they|his|her|its|their|this|that|these|those|both|such)\b
      | \b(?:he|she|they)\ (?:said|says|added|told|wrote)\b
      | ^["“][^"“”]*["”]?$""",
    re.VERBOSE,
)


def leans_on_the_last(sentence: str) -> bool:
    return bool(_LEANS.search(sentence))
