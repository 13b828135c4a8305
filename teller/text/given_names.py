"""Given names: which are a man's or a woman's, and which are short for which."""

from teller.text.sentences import words

# Names that both men and women commonly have, such as Alex, Chris and Jean, are left out.
_MEN = words(
    """
    aaron adam ahmed alan albert alexander andrew andy anthony antonio arthur barack barry ben benjamin
    bernard bernie bill bob brad brian bruce carl carlos charles christopher chuck colin craig dan daniel
    dave david dennis donald doug douglas edward emmanuel eric frank fred gary george gordon graham greg
    gregory harold harry hassan henry howard hugh ian ibrahim ivan jack jacob james jason jeff jeffrey
    jeremy jim joe john jon jonathan jose joseph josh joshua juan keith ken kenneth kevin larry lawrence
    liam luis luke marco mark martin matt matthew michael mike mohammed muhammad nathan neil nicholas nick
    nigel oliver omar patrick paul pedro pete peter philip pierre raj ralph raymond richard rick rob robert
    roger ron ronald roy ryan samuel scott sean simon stephen steve steven stuart ted thomas tim timothy
    todd tom tony victor vladimir walter wayne william
    """
)
_WOMEN = words(
    """
    aisha alice alison amanda amy ana angela ann anna anne barbara beth betty brenda carol caroline
    catherine charlotte christine claire clare deborah diana diane donna dorothy elena elizabeth ellen emily
    emma eva fatima fiona grace hannah heather helen hillary irene isabel jane janet jennifer jenny jessica
    jill joan joanna judith judy julia julie karen kate katherine kathleen kathy katie laura lauren linda
    lisa liz louise lucy margaret maria marie martha mary megan melissa michelle nancy natalie nicola olga
    olivia pamela patricia paula priya rachel rebecca rosa ruth sally sandra sara sarah sharon sofia sophie
    stephanie sue susan theresa ursula victoria wendy yvette
    """
)
_FORMS = """
    andrew andy, anthony tony, bernard bernie, charles chuck charlie, david dave, deborah debbie, edward ted
    eddie, elizabeth liz beth betty, henry harry hank, james jim jimmy jamie, jennifer jenny, john jack
    johnny, joseph joe, katherine catherine kathleen kate katie kathy, lawrence larry, margaret maggie
    peggy, michael mike mick, nicholas nick, peter pete, rebecca becky, richard dick rick, robert bob bobby,
    stephen steven steve, susan sue, thomas tom tommy, william bill billy
    """
_SHORT_FORMS = [words(each) for each in _FORMS.split(",")]
# These come first in a name, so "Mr Xi" is Xi Jinping.
FAMILY_NAMES_FIRST = words(
    "xi li wang zhang liu chen yang huang zhao wu zhou hu lin mao lai tsai kim lee park choi moon yoon"
)


def gender_of(given: str) -> str | None:
    """ "he" or "she", if the name in lower case is known to be only a man's or only a woman's."""
    return "he" if given in _MEN else "she" if given in _WOMEN else None


def is_same_given_name(one: str, other: str) -> bool:
    """True of "chris" and "christopher", "bob" and "robert", and an initial. Not of "dan" and "dana"."""
    short, long = sorted((one, other), key=len)
    if short == long or any({short, long} <= forms for forms in _SHORT_FORMS):
        return True
    genders = {gender_of(short), gender_of(long)} - {None}
    is_cut = len(short) == 1 or (len(long) - len(short) > 2 and len(genders) < 2)
    return is_cut and long.startswith(short)
