"""What earlier releases stored beside a verdict, less any condition in it that did not hold."""

import re
from typing import Any

NO_RULE_HELD = "No rule held in full: the verdict came from weighing all the answers together."

# Those releases named the rule with the most weight, and added a sentence on each condition that failed.
_UNMET_RULE = re.compile(
    r"""
    \ Rule(?:,\ for\ ranking\ only)?:\ Likely\ (?:true|false)\ when\ [^“”]*
    \.\ It\ holds\ (?:although|without\ an\ answer\ on\ whether)\ [^“”]*$
    """,
    re.VERBOSE,
)
_NOT_A_MODELS_TO_SAY = re.compile(
    r"the models were sure that .*(?:fact-checker|same figures|different figure)"
)


def without_unmet_rule(explanation: str | None) -> str | None:
    return explanation and _UNMET_RULE.sub("", explanation)


def as_it_held(verdict: dict[str, Any], explanation: str | None) -> dict[str, Any]:
    """The `rule` and `flip` to show for a row of `verdicts`, given the explanation built from its rule."""
    flip = verdict.get("flip")
    return {
        "rule": verdict["rule"] if without_unmet_rule(explanation) == explanation else NO_RULE_HELD,
        "flip": None if flip and _NOT_A_MODELS_TO_SAY.search(flip) else flip,
    }
