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


def keep_what_held(claim: dict[str, Any]) -> None:
    """Mends a row of `verdicts` in place, with its `explanations`, and any `verdict_history`."""
    for each in (*claim["explanations"], *claim.get("verdict_history", [])):
        if each.get("kind", "rule") == "rule" and (unmet := _UNMET_RULE.search(each["explanation"] or "")):
            each["explanation"] = each["explanation"][: unmet.start()]
            if each["verdict_id"] == claim["verdict_id"]:
                claim["rule"] = NO_RULE_HELD
    if _NOT_A_MODELS_TO_SAY.search(claim["flip"] or ""):
        claim["flip"] = None
