"""Words that deny a statement, doubt it, or make it depend on something. A rewrite must never drop one."""

import re

_DOUBT = re.compile(
    r"""
    n['’]t\b
    | \b(?:
        # Denial.
        no | not | non | never | none | nobody | no-one | nothing | nowhere | neither | nor | cannot | without
        | den(?:y|ies|ied|ying|ials?) | reject\w* | dismiss\w* | disput\w+ | refus\w+ | refut\w+
        | contradict\w* | contrary | fail(?:s|ed|ing)? | unable | lack\w*
        # Next to nothing.
        | few | fewer | little | hardly | barely | scarcely | scant | rarely | seldom | only | zero
        | insufficient | weak | flimsy
        # Doubt.
        | doubt\w* | unclear | unlikely | uncertain | inconclusive | unconfirmed | unverified | unproven
        | unsubstantiated | unfounded | unreliable | baseless | alleged(?:ly)? | supposed(?:ly)?
        | purported(?:ly)? | reportedly | perhaps | maybe | possibly | rumou?r\w* | gossip | legend | myths?
        # Falsehood, and words taken back or not meant.
        | false(?:ly)? | wrong(?:ly)? | untrue | incorrect(?:ly)? | mistaken(?:ly)? | erroneous(?:ly)?
        | misleading(?:ly)? | fake | forged | bogus | flawed | hoax | debunk\w+ | discredit\w+ | retract\w+
        | withdr[ae]wn? | corrected | lied | lying | jok(?:e|ed|ing|ingly) | sarcastic\w* | satir\w+ | parody
        # Conditions.
        | if | unless | whether | until | provided | providing | assuming | suppos(?:e|ing) | imagine | except
    )\b
    """,
    re.IGNORECASE | re.VERBOSE,
)


def doubts(text: str) -> set[str]:
    """The words of denial, doubt or condition in the text, with "n't" and "cannot" given as "not"."""
    found = (word.lower() for word in _DOUBT.findall(text))
    return {"not" if word in {"n't", "n’t", "cannot"} else word for word in found}
