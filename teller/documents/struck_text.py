"""The conventions by which typed text marks words as deleted, or as a comment."""

import re

_IN_TEXT = r"""
    \{-- (?: (?!--\}|\{--) . ){0,5000}+ --\} | \{>> (?: (?!<<\}|\{>>) . ){0,5000}+ <<\}
    | \{~~ [^~]{0,2000}+ ~> (?P<new> [^~]{0,2000}+ ) ~~\}
    | \{\+\+ (?P<added> (?: (?!\+\+\}|\{\+\+) . ){0,5000}+ ) \+\+\}
"""
_PLAIN = re.compile(
    rf"""
    {_IN_TEXT}
    | (?<!~) ~~ [^\s~] [^~]{{0,2000}}+ (?<!\s) ~~ (?!~)
    | <!-- (?: (?!-->|<!--) . ){{0,5000}}+ -->
    | (?: [$£€] (?=\d) )? (?: . [\u0335\u0336] )++
    """,
    re.VERBOSE | re.DOTALL,
)
# One tilde usually means "about" or "to", so a pair counts only when it hugs whole words on one line.
_MARKDOWN = re.compile(
    rf"""
    (?P<code> ``` [^`]*+ ``` | ` [^`\n]++ ` )
    | {_IN_TEXT}
    | (?<!\S) %% (?: (?!%%) . ){{0,5000}}+ %% (?!\w)
    | (?<!\S) ~ [^\s~/] [^~\n|]{{0,200}}+ (?<![\s(\\]) ~ (?= [.,;:]? (?: \s | \Z ) ) (?![ ]\d{{1,9}}~)
    """,
    re.VERBOSE | re.DOTALL,
)


def live_text(text: str) -> str:
    """Without `~~struck~~` text, HTML comments, or CriticMarkup's deletions and comments."""
    return _PLAIN.sub(_kept, text)


def live_markdown(text: str) -> str:
    """Without CriticMarkup's deletions, `%% comments %%` or `~struck~` text. The parser sees to the rest."""
    return _MARKDOWN.sub(_kept, text)


def _kept(found: re.Match[str]) -> str:
    return "".join(filter(None, found.groups()))
