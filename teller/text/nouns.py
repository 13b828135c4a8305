"""The nouns by which news refers to people, to organisations and to documents."""

import re

from teller.text.sentences import words

MALE_TITLES = words("mr sir lord king prince congressman spokesman")
FEMALE_TITLES = words("mrs ms miss dame lady queen princess baroness congresswoman spokeswoman chairwoman")
TITLES = (
    MALE_TITLES
    | FEMALE_TITLES
    | words(
        """
        dr prof professor president minister secretary mayor governor gov senator senators sen sens rep reps
        representative councillor cllr judge justice chancellor commissioner chief
        director sheriff gen general col lt capt sgt cmdr adm rev speaker leader whip chairman
        ambassador counsel attorney candidate democrat republican inspector officer
        """
    )
)
MEN = words("man boy son father dad brother husband boyfriend uncle nephew grandfather grandson widower")
WOMEN = words("woman girl daughter mother mum mom sister wife girlfriend aunt niece grandmother widow")
RELATIVES = (MEN | WOMEN | words("cousin family couple parents children sons daughters brothers sisters")) - {
    "man",
    "woman",
}
_PEOPLE = (
    TITLES
    | MEN
    | WOMEN
    | words(
        """
        accused activist adviser advisor advocate agent aide ally analyst assistant author baby banker boss
        campaigner captain chair chef child clerk client coach colleague commander consultant coroner critic
        defendant demonstrator deputy detective diplomat doctor driver editor employee engineer envoy
        executive expert fan farmer firefighter forecaster founder friend head host incumbent insider
        investigator juror lawmaker lawyer legislator manager medic member monitor mp negotiator neighbor
        neighbour nominee nurse observer official opponent organiser organizer owner parent partner passenger
        pastor patient person pilot plaintiff player pm politician pope predecessor premier priest prosecutor
        protester pupil regulator reporter rescuer researcher resident rival scholar soldier someone somebody
        star student successor supporter surgeon survivor suspect teacher teenager victim voter witness worker
        conservative liberal
        """
    )
)
_PERSON_ENDING = re.compile(r"\w{3}(?:[^l]ist|ian|man|woman|person)$|-year-old$")
BODIES = words(
    """
    administration agency airline army association authority bank board broadcaster campaign center centre
    charity city club coalition college commission committee company council court department embassy firm
    force foundation government group hospital industry inquiry institute jury media military ministry
    navy network news newspaper office operator organisation organization outlet panel party police
    regulator school service site source staff state team television tribunal trust union university utility
    watchdog website
    """
)
DOCUMENTS = words(
    """
    affidavit analysis article assessment audit census complaint data document estimate figure filing
    indictment investigation lawsuit letter memo paper poll record release report research result review
    ruling statement statistic study survey
    """
)
_THINGS = words(
    """
    address attack award ban bill border bridge budget campaign case change claim comment cost country
    crisis cut day deal debate debt economy effort email end event evidence fire house idea increase interview
    issue job law matter measure money month morning move nation night number plan point policy post price
    problem process program programme project proposal race rate risk road senate speech system tax time town
    drug home weapon trial tweet visit vote war way week weekend world year
    """
)
_THING_ENDING = re.compile(r"\w{3}(?:[st]ion|ment|ity|ness|[ae]nce|ism|ship|ure|cy|ogy|[^l]ing)$")
_PLURAL_WITHOUT_S = words("police people media staff men women children data")


def singular(noun: str) -> str:
    noun = noun.lower().rstrip(".")
    if noun in {"news", "analysis", "census"} or noun.endswith("ss"):
        return noun
    return re.sub(r"(?<=ss)es$|(?<=ch)es$|s$", "", re.sub(r"ies$", "y", noun))


def is_plural(noun: str) -> bool:
    return noun.lower() in _PLURAL_WITHOUT_S or singular(noun) != noun.lower().rstrip(".")


def is_person_noun(noun: str) -> bool:
    """Whether the noun, as it stands, is a word for one person: "nurse", "economist", "vice-president"."""
    noun = noun.lower().rstrip(".")
    return noun.rpartition("-")[2] in _PEOPLE or bool(_PERSON_ENDING.search(noun))


def is_thing_noun(noun: str) -> bool:
    """Whether the noun is known not to stand for one person. Plurals count."""
    known = noun.lower() in _THINGS | BODIES | DOCUMENTS or _THING_ENDING.search(noun) or is_plural(noun)
    return bool(known) and not is_person_noun(noun) and noun.lower() not in {"source", "operator"}


def can_speak(noun: str) -> bool:
    """Whether the noun, singular or plural, is a word for something that statements are credited to."""
    return is_person_noun(singular(noun)) or singular(noun) in BODIES | DOCUMENTS | _PLURAL_WITHOUT_S
