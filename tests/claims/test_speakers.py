"""An attribution is taken off only whole, and a name is put in only on proof."""

import pytest

from teller.claims.records import ArticleText
from teller.claims.statements import statements_in


def last(text):
    return statements_in(ArticleText("", text))[-1]


@pytest.mark.parametrize(
    "sentence",
    [
        "Nobody died in the fire, said Ann Lee, the fire chief, apart from two guards.",
        "Crime fell 40%, said the mayor, Tom Ray, in Leeds alone.",
        "Crime fell 40%, said the mayor, Tom Ray, in Leeds.",
        "The drug is no more dangerous, said Ann Lee, a pharmacist, than aspirin.",
        "The trust spent no more on nurses, said its chair, Ann Lee, than on consultants.",
        "The trust hired more clerks, said Ann Lee, than nurses.",
        "Cases fell by half, according to Ann Lee, a doctor, among children.",
        "Cases fell by half, according to Ann Lee, in schools.",
        "Everyone was paid in full, said Ann Lee, excluding staff.",
        "The fire that began on Monday, said Ann Lee, killed two nurses.",
        "The van that was stolen, said Ann Lee, who runs a shop, hit a wall.",
        "The man who took £400 was, said Ann Lee, a teacher.",
        "Rents rose in Leeds, said Ann Lee, the mayor, York and Hull.",
        '"Nobody died in the fire," said Ann Lee, the chief, apart from two guards.',
        "'Nobody died in the fire,' said Ann Lee, the chief, 'apart from two guards.'",
    ],
)
def test_a_statement_that_goes_on_after_its_speaker_stays_whole(sentence):
    statement = last(sentence)
    assert (statement.claim, statement.speaker) == (sentence, None)


@pytest.mark.parametrize(
    "sentence",
    [
        "Quoted in The Bugle, Tom Ray, director of the institute, said the dam was safe.",
        "During the 2016 presidential campaign, Tom Ray, who runs a bank, said the merger cost £4m.",
        "Outside Parliament, Ann Lee, a nurse, said wages fell 4%.",
        "Last Christmas, Ann Lee, a nurse, said wages fell 4%.",
        'The test "takes great skill," Ann Lee of Bay University in Dayton, Ohio and colleagues say.',
        "The test takes great skill, Ann Lee of Bay University in Dayton, Ohio and colleagues say.",
        "Last week Acme said wages fell 4%.",
        "Half of Americans say the merger cost too much.",
        "Image caption Ann Lee said wages fell 4%.",
        "Her work appears in papers including The Bugle, Bay News and Consumer Reports.",
        "Rents rose in Leeds, York, Ann Lee, the mayor, said.",
        "Ray told police that 'the gun was never loaded, ' the source said.",
    ],
)
def test_words_beside_a_speaker_are_not_taken_for_the_speaker(sentence):
    statement = last(sentence)
    assert (statement.claim, statement.speaker) == (sentence, None)


@pytest.mark.parametrize(
    ("sentence", "speaker"),
    [
        ("Rents rose 5%, said Ann Lee, an economist in Dayton, Ohio.", "Ann Lee"),
        ("Rents rose 5%, said Ann Lee, 44, managing director of Acme.", "Ann Lee"),
        ("Rents rose 5%, said Ann Lee, the mayor, in a statement.", "Ann Lee"),
        ("Rents rose 5%, said the mayor, Ann Lee.", "the mayor"),
        ('"Rents rose 5%," said Ann Lee, head of Acme, which lets flats.', "Ann Lee"),
        ('"Rents rose 5%," said Ann Lee in an interview with the BBC.', "Ann Lee"),
        ('"Rents rose 5%," said Tom Ray, a Virginia Republican.', "Tom Ray"),
        ("Rents rose 5%, the tenants' union said.", "the tenants' union"),
    ],
)
def test_a_speakers_description_is_taken_off_with_the_speaker(sentence, speaker):
    statement = last(sentence)
    assert (statement.claim, statement.speaker) == ("Rents rose 5%.", speaker)


@pytest.mark.parametrize(
    ("before", "sentence"),
    [
        # Nothing shows whose pronoun it is.
        ("Ann Lee gave evidence on Monday.", "He raped 3 women in 2016."),
        ("Ann Lee spoke on Monday.", "He raped 3 women in 2016."),
        ("Ann Lee resigned on Monday.", "She took £4m in 2016."),
        ("Peter Shaw was widowed last year.", "She died of cancer at the age of 54."),
        ("Peter Shaw divorced in 2010.", "She took £4m in the settlement."),
        ("Anna Bell gave birth on Tuesday.", "She weighed 7lb 4oz at birth."),
        ("Ann Lee said he followed her home.", "He stole £400 in 2016."),
        ("Ann Lee said she was tired. Lee said he was tall.", "He stole £400 in 2016."),
        # The pronoun fits, but a second person is implied.
        ("Mrs Anna Bell gave birth on Tuesday.", "She weighed 7lb 4oz at birth."),
        ("Anna Bell said she gave birth on Tuesday.", "She weighed 7lb 4oz at birth."),
        ("Mr Tom Ray gave evidence on Monday.", "He raped 3 women in 2016."),
        ("Mr Tom Ray operated on Monday.", "He lost 3 pints of blood."),
        ("Mr Tom Ray was widowed in May. Mr Tom Ray spoke on Monday.", "He died of cancer at 54."),
    ],
)
def test_a_pronoun_gets_no_name_without_proof(before, sentence):
    statement = last(f"{before} {sentence}")
    assert (statement.claim, statement.reason) == (sentence, "needs_context")


@pytest.mark.parametrize(
    ("before", "speaker"),
    [
        ("Mrs Ann Lee resigned on Monday.", "Ann Lee"),
        ("Ann Lee said she was tired.", "Ann Lee"),
        ("Ann Lee told reporters that she was tired.", "Ann Lee"),
        ("Ann Lee resigned on Monday.", None),
        ('"It is over," Peter Shaw said.', None),
        ("Mr Peter Shaw said the cut was fair.", None),
    ],
)
def test_a_pronoun_is_named_only_if_the_article_shows_that_it_fits(before, speaker):
    assert last(f'{before} "Rents rose 5%," she said.').speaker == speaker
    assert last(f"{before} She cut 40 jobs.").claim == f"{speaker or 'She'} cut 40 jobs."


@pytest.mark.parametrize(
    ("sentence", "claim", "speaker"),
    [
        ("Port shut for 3 days after blast: Police", "Port shut for 3 days after blast", "Police"),
        ("Tom Ray has died aged 66, the club announces.", "Tom Ray has died aged 66.", "the club"),
        ("A blast killed 3 people, reports Bay news agency.", "A blast killed 3 people.", "Bay news agency"),
        ("Ann Lee tells MPs that the war has cost £4bn.", "The war has cost £4bn.", "Ann Lee"),
        ("Protest group says 30 dead in vote unrest", None, "Protest group"),
        ("Lawsuit claims Acme ignored 40 warnings", None, "Lawsuit"),
        ("Ann Lee claims County Cup title in 3 sets", None, None),
        ("The best paid job in the city: Surgeon", None, None),
    ],
)
def test_a_report_of_what_was_said_is_the_speakers_claim(sentence, claim, speaker):
    statement = last(sentence)
    assert (statement.claim, statement.speaker) == (claim or sentence, speaker)
