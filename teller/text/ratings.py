"""What a fact-checker's rating says, from its words. Their numbers do not compare: 1 is true for some."""

import re
import unicodedata
from typing import Literal

Rating = Literal["true", "false", "mixed", "unknown"]

# The patterns meet lower-case text with no accents, in which each space and hyphen has become "_".
_TRUE = r"""
    true | correct(?:_attribution)? | accurate | verified | confirmed | legit | genuine | authentic | real
    | factual | support(?:ed|s) | fact | truth | right | checks_out | geppetto_checkmark
    | vrai | exact | wahr | richtig | stimmt | korrekt | verdader[oa] | verdad | cierto | correct[oa]
    | verdadeir[oa] | verdade | vero | waar | juist | klopt | sant | sandt | prawda | pravda | dogru | benar
    | правда | αληθεσ | 正確 | 正确 | 属实 | 사실 | صحيح | सच | सही
"""
_FALSE = r"""
    false(?:hood)? | faked? | incorrect(?:_attribution)? | inaccurate | wrong | untrue | hoax | scam | bogus
    | fabricat(?:ed|ion) | fiction(?:al)? | made_up | myth | lie | debunked | refute[ds] | disproven
    | nope | busted | (?:confirmed|verified|proven|proved)_(?:as_|to_be_)?(?:an?_)?(?:false|fake|hoax|scam)
    | baseless | contradicted | misattributed | altered | doctored | manipulated | photoshopped | deepfake
    | (?:digitally_(?:altered|manipulated|created)) | ai_(?:generated|manipulated) | (?:mis|dis)information
    | pants_(?:on_)?fire | barely_true | (?:three|four|3|4|bottomless)_pinocchios?
    | (?:not|isn_t|isnt)_(?:true|correct|accurate|real|genuine|authentic|factual|legit|right)
    | faux | fausse | infox | intox | inexact | pas_vrai | falsch | frei_erfunden | erfunden | gefalscht
    | stimmt_nicht | nicht_wahr | unwahr
    | fals[oa]? | bulo | mentira | incorrect[oa] | no_es_(?:cierto|verdad)
    | errad[oa] | boato | nao_e_verdade | bufala | notizia_falsa | onwaar | onjuist | niet_waar
    | nep | klopt_niet | falskt? | feil
    | fałsz | nieprawda | nepravda | netocno | hamis | yanlıs | salah | hoaks | keliru
    | ложь | феик | неправда | ψευδεσ | 錯誤 | 错误 | 謠言 | 谣言 | 誤り | 虚偽 | 거짓
    | زايف | خطا | झूठ | गलत | फ़?र्ज़?ी
"""
_MIXED = r"""
    mixture | mixed | misleading | exaggerat(?:ed|es|ion) | overstated | outdated | out_of_date | miscaptioned
    | (?:missing|needs|lacks|lacking|out_of|without)_(?:more_)?context | cherry_pick(?:s|ed|ing)
    | (?:distorts|spins)_the_facts | distorted | not_the_whole_story | half_(?:right|truth) | imprecise
    | (?:one|two|1|2)_pinocchios? | true_(?:and|&)_false | (?:truth|fact)_(?:and|&)_fiction | no_longer_true
    | trompeur | irrefuhrend | fehlender_kontext | enganos[oa] | enganador | exagerado | impreciso
    | (?:falta|sin|sem|fuera_de|fora_de|senza|fuori|manque_de|hors)_(?:contexto|contesto|contexte)
    | distorcido | verdad_a_medias | nao_e_bem_assim | fuorviante | misleidend | 部分錯誤 | 部分错误
    | مضلل | भ्रामक
"""
# These say that the checker could not or did not decide.
_UNDECIDED = r"""
    unproven | unproved | unverified | unverifiable | unsupported | unsubstantiated | unconfirmed | unfounded
    | inconclusive | disputed | uncheckable | unrated | (?:no|not_enough|insufficient)_(?:evidence|info|proof)
    | (?:labell?ed_|originated_as_)?satire | research_in_progress | legend | unbelegt | 證據不足
"""
_PARTLY = r"""
    partly | partially | half | somewhat | technically | not_(?:entirely|quite|wholly|completely|exactly)
    | teilweise | teils | partiellement | en_partie | parcialmente | parzialmente | deels
"""
_STRESS = r"""
    mostly | largely | totally | completely | entirely | really | mainly | absolutely | simply | definitely
    | plutot | gro(?:ss|ß)tenteils | totalmente | mayormente
"""
_SUBJECT = r"""
    (?: this | that | it | these | (?:the|this|user_s)_(?:claim|statement|story|photo|image|video|quote) )
    (?: _(?:is|s|are|was) (?:_an?)? | (?=_isn_?t) )
    | rated | c_est | ce_n_est | es | e | das_ist | das
"""
_THING = (
    r"claims?|news|story|statement|information|rumou?r|photo|image|picture|video|audio|quote|headline|content"
)


def _whole_label(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:(?:{_SUBJECT})_)? (?:(?:{_STRESS})_)? (?:{words}) (?:_(?:{_THING}))?", re.VERBOSE)


_LABELS: dict[Rating, re.Pattern[str]] = {
    "true": _whole_label(_TRUE),
    "false": _whole_label(_FALSE),
    "mixed": _whole_label(rf"{_MIXED} | (?:{_PARTLY})_(?:{_TRUE}|{_FALSE})"),
    "unknown": _whole_label(_UNDECIDED),
}
_PREFACE = re.compile(r"\W*+(?:our )?(?:rating|verdict|ruling|fact[- ]?check)(?: ?:| [-–—]| (?=\w))")
_BREAK = re.compile(r"[.:;!,()\[\]/|…—–。，：\n]| - ")
_HEDGES = r"""
    but | however | although | though | yet | except | albeit | only | partly | partially
    | with_(?:a_)?caveats?
    | at_the_time | in_part | until | no_longer | mais | mas | porem | pero | aber | jedoch | ma | maar | ale
"""
_HEDGED = re.compile(rf"(?P<label>.+?)_(?:{_HEDGES})(?:_.*)?", re.VERBOSE)
_DOUBT = re.compile(
    rf"""
    (?<![^_]) (?: {_HEDGES} | {_FALSE} | {_MIXED} | {_UNDECIDED}
      | while | since | anymore | now | context | old | unclear | caveats? | if | unless | depends
      | omits | ignores | leaves_out | needs | clarification | not | isn_t
    ) (?![^_])
    """,
    re.VERBOSE,
)
_EXPLANATION = re.compile(r"[.!:][^()\[\]]*")
_SHORTEST_EXPLANATION = 4


def normalise_rating(wording: str) -> Rating:
    """Only a label that opens the wording, as a whole phrase, counts. All else is `unknown`.

    "True" counts only alone, or before a sentence that raises no doubt. With anything else it is mixed.
    """
    return _read(wording) or "unknown"


def is_verdict(wording: str) -> bool:
    """Whether this is a fact-checker's kind of rating, which "Unproven" is and "Outstanding" is not."""
    return _read(wording) is not None


def _read(wording: str) -> Rating | None:
    text = _folded(wording[:1000])
    if preface := _PREFACE.match(text):
        text = text[preface.end() :]
    text = re.sub(r"^[\W_]+", "", text.replace("**", ""))
    end = found.start() if (found := _BREAK.search(text)) else len(text)
    opening, rest = text[:end], text[end:]
    if "?" in opening:
        return None
    label = _joined(opening)
    if (rating := _label(label)) is None:
        hedged = _HEDGED.fullmatch(label)
        rating = _label(hedged["label"]) if hedged else None
        return "mixed" if rating == "true" else rating
    if rating == "true" and not _joined(rest) and ("*" in text or "†" in text):
        return "mixed"  # the mark points to a caveat
    if rating == "true" and _joined(rest):
        return _qualified(label, rest)
    # "False/True" takes neither side.
    return "mixed" if rating == "false" and _label(_joined(rest)) == "true" else rating


def _qualified(label: str, rest: str) -> Rating:
    """The rating of a wording that opens with a word for true, and goes on."""
    following = _joined(next(part for part in _BREAK.split(rest) if _joined(part)))
    if label in ("verified", "confirmed", "fact", "truth"):
        # These can say that a check was made, before its result: "Confirmed: hoax", "Fact: it never closed".
        result = _label(following)
        if result != "true" or following != _joined(rest):
            return "mixed" if result == "true" else result or "unknown"
    if _label(_joined(rest)) == "true":
        return "true"
    words = _joined(rest)
    explains = _EXPLANATION.fullmatch(rest) and words.count("_") + 1 >= _SHORTEST_EXPLANATION
    return "true" if explains and not _DOUBT.search(words) else "mixed"


def _label(phrase: str) -> Rating | None:
    return next((rating for rating, pattern in _LABELS.items() if pattern.fullmatch(phrase)), None)


def _folded(text: str) -> str:
    plain = re.sub("[\u0300-\u036f\u0654\ufe0f]", "", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", plain).casefold().strip()


def _joined(text: str) -> str:
    """The words with "_" between them."""
    kept = (char if unicodedata.category(char)[0] in "LMN" or char == "&" else " " for char in text)
    return "_".join("".join(kept).split())
