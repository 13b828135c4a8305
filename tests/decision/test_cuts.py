"""A status follows the printed rules, and rule sets that were stored with no cuts decide as they did."""

import random
import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given

from teller.decision.clauses import fitted_clauses
from teller.decision.contest import contest, lost_statuses, new_accusations
from teller.decision.editing import edited_rules, rule_file
from teller.decision.examples import Example, load_examples
from teller.decision.plain import usable, with_series_rules
from teller.decision.rules import Need, RuleSet, starter_rules
from teller.decision.settings import TrainingSettings
from teller.decision.verdicts import decide
from teller.errors import InputError
from teller.explain.from_rule import explain, rule_in_words
from teller.explain.rule_sets import describe_rule_set
from teller.items import BY_A_PAIR, SLOTS_IN_A_PART, Atom, Item
from tests.decision.test_verdicts import OTHER_MODELS, PANEL, PASSAGES, RULE_SETS, rule_sets, seeds

WITHOUT_CUTS = RuleSet.model_validate_json(Path(__file__).with_name("without_cuts.json").read_bytes())
ITEM = Item("A claim", ("A claim",), PASSAGES)


def drawn(seed):
    """Atoms as a table: by passage and question. Values gather near the ends, as the models' do."""
    chance = random.Random(seed)

    def atom():
        return 2 * chance.betavariate(0.15, 0.35) - 1

    table = {None: {"message_true": chance.uniform(-1, 1)}}
    for passage in PASSAGES:
        table[passage.passage_id] = {
            **{name: atom() for name in ("passage_supports", "passage_contradicts", "correction_supported")},
            "passage_relevant": chance.uniform(0.3, 1),
            "conflict_plain": chance.choice([-1, 0.5, 1]),
            "figures_differ": chance.choice([-1, -1, -1, 1]),
            **dict.fromkeys(("same_subject", "same_place", "same_time", "passage_asserts"), 1),
        }
    return table


def atoms_of(table):
    return [
        Atom(name, slot, "answered", value, passage_id=passage)
        for slot, (passage, row) in enumerate(table.items())
        for name, value in row.items()
    ]


def by_hand(printed, table):
    """What an editor does with `teller rules show` and a claim's atoms. It shares no code with `decide`."""
    floor_for = float(re.search(r"for the claim if passage_supports is (\S+) or more", printed)[1])
    floor_against = float(re.search(r"above 0, and passage_contradicts is (\S+) or more", printed)[1])
    rows = [row for passage, row in table.items() if passage]
    is_backed = any(row["passage_supports"] > 0 for row in rows)
    sides, clear = [], []
    for row in rows:
        supports = row["passage_supports"] if row["figures_differ"] != 1 else -1
        contradicts, plain = row["passage_contradicts"], row["conflict_plain"]
        corrected = contradicts > 0 and row["correction_supported"] >= 0.5
        sure = contradicts >= 0.92 if plain == 1 else plain == 0.5 and contradicts >= 0.98 and not is_backed
        against = corrected or (plain > 0 and contradicts >= floor_against and contradicts > supports)
        is_for = supports >= floor_for and supports > contradicts
        sides.append("false" if against else "true" if is_for else None)
        if corrected or (sure and row["passage_relevant"] >= 0.6 and sides[-1] != "true"):
            clear.append("false")
        elif sides[-1] == "true" and supports >= 0.9:
            clear.append("true")
    if set(clear) == {"true", "false"}:
        return "disputed"

    def is_met(condition, row):
        name, sign, cut = condition.split()
        if sign == "≥":
            return (row | table[None]).get(name, -9) >= float(cut)
        return all(each.get(name, -9) <= float(cut) for each in table.values())

    met = {
        label
        for label, test in re.findall(r"(true|false) <- (.*[≥≤].*?)  \(rule risk [\d.]+\)", printed)
        for row, side in zip(rows, sides, strict=True)
        if side == label and all(is_met(each, row) for each in test.split(" AND "))
    }
    return {"true": "supported", "false": "contradicted"}[met.pop()] if len(met) == 1 else "unverified"


@pytest.mark.parametrize("rule_set", RULE_SETS, ids=["shipped", "written"])
def test_an_editor_gets_the_status_from_the_printed_rules_and_the_atoms(rule_set):
    printed, tables = describe_rule_set(rule_set), [drawn(seed) for seed in range(1500)]
    statuses = [decide(rule_set, ITEM, atoms_of(table)).status for table in tables]
    assert [by_hand(printed, table) for table in tables] == statuses
    assert min(map(statuses.count, ("supported", "contradicted", "disputed", "unverified"))) > 30


@given(rule_sets, seeds)
def test_weights_move_the_risk_within_a_status_and_never_the_status(rule_set, seed):
    chance, atoms = random.Random(seed), atoms_of(drawn(seed))
    rules = [each.model_copy(update={"weight": chance.uniform(0.01, 9)}) for each in rule_set.evidence.rules]
    other = rule_set.model_copy(update={"evidence": rule_set.evidence.model_copy(update={"rules": rules})})
    verdict, limits = decide(other, ITEM, atoms), rule_set.thresholds
    assert verdict.status == decide(rule_set, ITEM, atoms).status
    assert (verdict.rule is not None) == (verdict.status in ("supported", "contradicted"))
    assert verdict.status != "contradicted" or verdict.risk >= limits.contradicted_from
    assert verdict.status != "supported" or verdict.risk <= limits.supported_up_to


@pytest.mark.parametrize("rule_set", [*RULE_SETS, WITHOUT_CUTS], ids=["shipped", "written", "without cuts"])
def test_nothing_says_although_or_that_no_rule_holds(rule_set):
    for seed in range(200):
        verdict = decide(rule_set, ITEM, atoms_of(drawn(seed)))
        words = f"{explain(rule_set.evidence, ITEM, verdict)} {rule_in_words(rule_set.evidence, verdict)}"
        assert not re.search("although|no rule holds", words, re.IGNORECASE)


def contradiction(value, **others):
    row = {"passage_supports": -1, "passage_contradicts": value, "conflict_plain": 1, "passage_relevant": 1}
    return atoms_of({None: {"message_true": -0.5} | others, "p0": row})


def test_an_unverified_claim_is_told_what_the_nearest_rule_lacks():
    rule_set = starter_rules()
    verdict = decide(rule_set, ITEM, contradiction(0.95, message_true=0.7))
    assert rule_in_words(rule_set.evidence, verdict) == (
        "The nearest rule needs “message true” at +0.25 or less, where it is +0.700."
    )


def test_rules_without_cuts_keep_their_id_their_statuses_and_their_kind():
    assert WITHOUT_CUTS.rule_set_id == "0702a73610"
    statuses = "".join(decide(WITHOUT_CUTS, ITEM, atoms_of(drawn(seed))).status[0] for seed in range(100))
    assert statuses == (
        "sduuuuuucucucuuusucuuussuuuucuuuuuuuucuuuuucduusuuuusssuuuuuuusuduuuscduccsucsuuuuduuuuuucuuusuuuuuu"
    )
    stand_in = usable(WITHOUT_CUTS, replace(PANEL, models=OTHER_MODELS))
    assert not with_series_rules(stand_in, PANEL).evidence.is_exact


def imported(text, base):
    return edited_rules(tomllib.loads(text), base, PANEL, load_examples()[0], 0.5, "A test.")


@pytest.mark.parametrize("rule_set", [*RULE_SETS, WITHOUT_CUTS], ids=["shipped", "written", "without cuts"])
def test_a_rule_file_comes_back_as_it_went_out(rule_set):
    assert imported(rule_file(rule_set), rule_set).rule_set_id == rule_set.rule_set_id


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("passage_contradicts = 0.92", "passage_contradicts = 0.96"),
        ("contradicted_from = 0.75", "contradicted_from = 0.9999"),
    ],
)
def test_an_edited_cut_or_threshold_changes_the_status(old, new):
    live, atoms = starter_rules(), contradiction(0.95)
    assert decide(live, ITEM, atoms).status == "contradicted"
    assert decide(imported(rule_file(live).replace(old, new), live), ITEM, atoms).status == "unverified"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("cuts = { passage_supports", "cuts = { pasage_supports", "a cut for pasage_supports"),
        ("passage_contradicts = 0.92", "passage_contradicts = 92", "cuts.passage_contradicts"),
        ("[[triage]]", "[[triage]]\ncuts = { gives_context = 0.5 }", "take no cuts"),
    ],
)
def test_a_mistake_in_a_cut_is_named(old, new, cause):
    with pytest.raises(InputError, match=cause):
        imported(rule_file(starter_rules()).replace(old, new, 1), starter_rules())


def labelled(count, label, value):
    return [Example(f"{label}{value}{n}", label, {"p0": "d"}, contradiction(value)) for n in range(count)]


def accusing_cut(examples):
    clauses = fitted_clauses(PANEL, TrainingSettings(), examples, [], starter_rules())
    return min(
        (each["passage_contradicts"] for label, each, _ in clauses if "conflict_plain" in each), default=None
    )


def test_a_cut_moves_for_many_labels_and_not_for_a_slip_or_for_the_shipped_ones():
    clear, near = labelled(60, "false", 0.999), labelled(30, "false", 0.8)
    assert accusing_cut([*clear, *labelled(1, "true", 0.93), *near[:5]]) == Need(True, 0.92)
    assert accusing_cut([*clear, *labelled(6, "true", 0.93)]) >= Need(True, 0.98)
    assert accusing_cut([*clear, *near, *labelled(9, "true", 0.7)]) == Need(True, 0.75)
    assert accusing_cut([replace(each, is_shipped=True) for each in (*clear, *near)]) == Need(True, 0.92)


def test_more_right_statuses_win_and_one_more_false_accusation_is_noticed():
    live = starter_rules()
    wider = imported(
        rule_file(live).replace("passage_contradicts = 0.92", "passage_contradicts = 0.75"), live
    )
    held_out = [*labelled(8, "false", 0.8), *labelled(8, "true", -0.9)]
    assert contest(wider, live, held_out, TrainingSettings()).won
    assert not contest(live, wider, held_out, TrainingSettings()).won
    assert lost_statuses(live, wider, held_out) == "it rightly calls 0 claims contradicted, against 8"
    assert new_accusations(wider, live, held_out) is None
    assert new_accusations(wider, live, labelled(1, "true", 0.8)).endswith("contradicts 1, against 0")


@pytest.mark.parametrize(("alone", "shown"), [(0.1, "neutral"), (-0.9, "supports")])
def test_a_passage_that_only_helps_is_shown_as_support_only_where_it_is_needed(alone, shown):
    first, second = (each.passage_id for each in PASSAGES[:2])
    table = {
        first: {"passage_supports": alone, "passage_contradicts": -1},
        second: {"passage_supports": -1, "passage_contradicts": -1},
    }
    together = [
        Atom("passage_supports", BY_A_PAIR * SLOTS_IN_A_PART + number, "answered", 0.98, passage_id=each)
        for number, each in enumerate(table)
    ]
    verdict = decide(starter_rules(), replace(ITEM, passages=PASSAGES[:2]), [*atoms_of(table), *together])
    assert (verdict.status, verdict.stances) == ("supported", {first: "supports", second: shown})


def test_a_cut_added_with_no_condition_is_refused_and_rules_are_counted_from_one():
    live, first = starter_rules(), "cuts = { passage_supports = 0.0, "
    with pytest.raises(InputError, match="evidence rule 1 has a cut for passage_relevant, but no such"):
        imported(rule_file(live).replace(first, f"{first}passage_relevant = 0.9, "), live)
    with pytest.raises(InputError, match="evidence rule 1, cut:"):
        imported(rule_file(live).replace(first, first.replace("cuts", "cut")), live)


def test_the_nearest_rule_is_the_one_that_is_missed_by_least():
    live = starter_rules()
    edited = imported(rule_file(live).replace("{ passage_supports = 0.0,", "{ passage_supports = 0.8,"), live)
    table = {PASSAGES[0].passage_id: {"passage_supports": 0.6, "passage_contradicts": -1}}
    verdict = decide(edited, replace(ITEM, passages=PASSAGES[:1]), atoms_of(table))
    assert "“passage supports” at +0.8 or more" in rule_in_words(edited.evidence, verdict)
