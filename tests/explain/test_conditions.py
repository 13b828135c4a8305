"""A card states only the conditions that held, whatever the rules and whatever the models answer."""

import random
import re
from dataclasses import replace

import pytest

from teller.decision.flips import smallest_flip, with_changes
from teller.decision.plain import UNCALIBRATED
from teller.decision.rules import Dnf, Rule, Step, starter_rules
from teller.decision.verdicts import decide
from teller.explain.from_rule import explain, flip_in_words, rule_in_words
from teller.items import Bearing, Item, Passage, Review
from teller.publish.stored_words import NO_RULE_HELD, keep_what_held
from tests.decision.test_cuts import ITEM, WITHOUT_CUTS, contradiction
from tests.decision.test_verdicts import PANEL, PASSAGES, RULE_SETS

ASKED = ("passage_supports", "passage_contradicts", "message_true")
MEASURED = ("rated_false", "rated_true", "passage_relevant", "same_place", "conflict_plain")
# Words on a card, the question that they speak of, and what its highest answer must then be.
MEANINGS = [
    (r"a fact-checker has rated it false", "rated_false", 1),
    (r"no fact-checker has rated it false", "rated_false", -1),
    (r"a fact-checker has rated it true", "rated_true", 1),
    (r"no fact-checker has rated it true", "rated_true", -1),
    (r"(a passage|,|and|clearly) supports", "passage_supports", 1),
    (r"no passage (supports|comes close to supporting)", "passage_supports", -1),
    (r"(a passage|,|and|clearly) contradicts", "passage_contradicts", 1),
    (r"no passage (contradicts|comes close to contradicting)", "passage_contradicts", -1),
    (r"together say it is true", "message_true", 1),
    (r"together do not say it is true", "message_true", -1),
    (r"(a passage|,|and) is squarely", "passage_relevant", 1),
    (r"the place is the same|same subject, place", "same_place", 1),
    (r"the place differs", "same_place", -1),
    (r"it gives enough background", "gives_context", 1),
    (r"it does not read as written to sway", "improper_intent", -1),
]


def edited_at_random(chance):
    has_cuts = chance.random() < 0.5

    def rule(label):
        names = chance.sample(ASKED + MEASURED, chance.randint(1, 3))
        conditions = {name: chance.choice([-1, 1, 1]) * chance.uniform(0.1, 3) for name in names}
        cuts = {name: chance.choice([-0.9, -0.5, 0, 0, 0.5, 0.9]) for name in names}
        return Rule(label=label, weight=2, conditions=conditions, cuts=cuts if has_cuts else None)

    predicates = {
        name: PANEL.predicate(name).model_copy(update={"centre": chance.choice([-1, 0, 0, 1])})
        for name in ASKED + MEASURED
    }
    rules = tuple(map(rule, ["true", "false"] * 3))
    steps = (Step(questions=tuple(predicates), calibration=UNCALIBRATED),)
    return starter_rules().model_copy(
        update={"evidence": Dnf(predicates=predicates, rules=rules, steps=steps)}
    )


def drawn_claim(chance):
    prose = PASSAGES[: chance.randint(0, 2)]
    ratings = chance.sample(["true", "false", "mixed"], chance.choice([0, 0, 1, 2]))
    checks = [Passage(e, e, "Checks", "So.", review=Review("A claim", "Checks", e, e)) for e in ratings]
    item = Item(
        "A claim",
        ("A claim",),
        (*prose, *checks),
        relevance={each.passage_id: chance.random() for each in prose},
        bearings={each.passage_id: Bearing() for each in prose if chance.random() < 0.5},
    )

    def answered(atom):
        state = chance.choices(["answered", "missing", "not_asked"], [10, 1, 1])[0]
        value = 2 * chance.betavariate(0.4, 0.4) - 1 if state == "answered" else None
        return replace(atom, state=state, value=value) if atom.value is None else atom

    return item, [answered(each) for each in PANEL.unasked(item)]


def untrue(words, atoms):
    """The conditions that the words state, and the atoms do not bear out."""
    words = re.sub(
        r"it (may be|is not clear|is not certain) that (a passage \w+|a fact|the \w+ \w+)", "", words
    )
    for pattern, question, sign in MEANINGS:
        values = [each.value for each in atoms if each.question == question]
        is_yes = any(each is not None and each >= 0 for each in values)
        is_no = all(each is not None and each <= 0 for each in values) and (values or "no " in pattern)
        if re.search(pattern, words) and not (is_yes if sign > 0 else is_no):
            yield pattern


def test_a_card_states_only_the_conditions_that_held():
    chance, named = random.Random(0), 0
    for number in range(900):
        rule_set = edited_at_random(chance) if number % 2 else chance.choice([*RULE_SETS, WITHOUT_CUTS])
        item, atoms = drawn_claim(chance)
        dnf, verdict = rule_set.dnf(item.setting), decide(rule_set, item, atoms)
        words = rule_in_words(dnf, verdict)
        named += words.startswith("Likely")
        assert list(untrue(words, atoms)) == [], words
        assert "could decide it" not in explain(dnf, item, verdict) or not verdict.final
        if number % 5 == 0 and (flip := smallest_flip(rule_set, item, atoms, verdict)):
            assert "fact-checker" not in flip_in_words(dnf, item, flip)
            for lacking in (-0.99, 0.99):
                whole = [
                    e if e.value is not None else replace(e, value=lacking)
                    for e in with_changes(atoms, flip.answers)
                ]
                assert flip.status != verdict.status != decide(rule_set, item, whole).status
    assert named > 200


def test_the_shipped_rules_read_plainly():
    dnf = starter_rules().evidence
    said = [dnf.sentence(rule).partition(" Only what a source asserts")[0] for rule in dnf.rules[:4]]
    assert said == [
        "Likely true when a passage supports the claim, and no passage comes close to contradicting it.",
        "Likely true when a passage clearly supports the claim, and no passage backs another version of it.",
        "Likely false when a passage contradicts the claim and would support it with one point corrected, "
        "no passage supports it, and the passages together do not clearly say it is true.",
        "Likely false when a passage clearly contradicts the claim, has its words but for one point and is "
        "squarely on the subject, and the passages together do not clearly say it is true.",
    ]


@pytest.mark.parametrize(
    ("atoms", "lacking"),
    [
        (contradiction(0.91996), "“passage contradicts” at +0.92 or more, where it is +0.91996."),
        (
            contradiction(0.5, message_true=0.7),
            "“passage contradicts” at +0.92 or more, where it is +0.500, and",
        ),
    ],
)
def test_the_nearest_rule_is_one_that_the_claim_could_meet_and_is_seen_to_be_missed(atoms, lacking):
    assert lacking in rule_in_words(starter_rules().evidence, decide(starter_rules(), ITEM, atoms))


def test_a_rule_that_an_earlier_release_named_though_it_failed_is_not_shown():
    rule = "Likely false when a passage contradicts the claim and a fact-checker has rated it false."
    said = "Contradicted. Against it, The council: “It holds although it leaks.”"
    flip = "It would be unverified if the models were sure that no fact-checker has rated it false."
    failed = f"{said} Rule: {rule} It holds without an answer on whether a fact-checker has rated it false."

    def shown(explanation):
        stored = {"verdict_id": "v", "kind": "rule", "explanation": explanation}
        keep_what_held(claim := {"verdict_id": "v", "rule": rule, "flip": flip, "explanations": [stored]})
        return claim["rule"], stored["explanation"], claim["flip"]

    assert shown(failed) == (NO_RULE_HELD, said, None)
    assert shown(f"{said} Rule: {rule}") == (rule, f"{said} Rule: {rule}", None)
