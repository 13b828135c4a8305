"""A sentence beside its documents. The model's answers are scripted here; test_checking.py has a real one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from teller.cognition.protocols import Answer
from teller.drafts.comparing import Comparer
from teller.drafts.records import DraftText, Paragraph, Quote
from teller.drafts.shelf import Shelf
from teller.embedding import Embedder
from teller.text.changes import kind_of_change

REPORT = [
    "The harbour board said that the island ferry carried 212,000 passengers last year.",
    "Members needed a two-thirds majority to change the timetable, and found it easily.",
    "The first boat of the day leaves the north pier at 6:20 a.m. for the mainland.",
    "Divers found the anchor at the edge of the 6-yard channel beside the old slipway.",
    "Fares rose by 12% after the fuel subsidy ended in the spring.",
    "The repairs to the landing stage will cost the board $4.5 million over three years.",
    "Inspectors said the lifeboats were not checked before the summer season began.",
    "Engineers warned that the crack in the hull could spread during the winter storms.",
    "Eating smoked eel may be linked to gout in older fishermen, the survey found.",
    "Allegedly, the purser took cash from the ticket office on four occasions.",
    "Closing the yard will cost up to 400 jobs in the town of Tolby.",
    "Ticket sales fell nearly 8% over the year, while income was $27 million, down from $75 million.",
]
EMBED = Embedder("sentence-transformers/all-MiniLM-L6-v2", "cpu").embed


class Scripted:
    """`reading` gives the probabilities of entailment and contradiction for a premise and a statement."""

    fingerprint = "scripted"

    def __init__(self, reading):
        self.reading = reading

    def answer(self, prompts):
        values = (self.reading(each.context, each.question)[each.label != "entailment"] for each in prompts)
        return [Answer(2 * each - 1) for each in values]


@pytest.fixture(scope="module")
def shelf():
    return Shelf([Quote(text, "report", f"page {at}") for at, text in enumerate(REPORT, 1)], EMBED)


def compared(shelf, sentence, reading=lambda *_: (1, 0)):
    return Comparer(shelf, Scripted(reading)).compare(sentence)


@pytest.mark.parametrize(
    ("line", "right", "wrong", "kind", "claimed", "stated"),
    [
        (0, "212,000", "221,000", "figure", "221,000", "212,000"),
        (0, "last year", "last month", "date", "last month", "last year"),
        (1, "two-thirds", "three-fifths", "figure", "three-fifths", "two-thirds"),
        (2, "a.m.", "p.m.", "unit", "p.m.", "a.m."),
        (3, "yard", "metre", "unit", "6-metre", "6-yard"),
        (4, "rose", "fell", "direction", "fell", "rose"),
        (4, "12%", "12 percentage points", "unit", "12 percentage points", "12%"),
        (5, "$", "£", "unit", "£4.5 million", "$4.5 million"),
        (6, "were not", "were", "negation", "checked", "not checked"),
        (7, "could", "will", "hedge", "will", "could"),
        (8, "may be linked to", "causes", "hedge", "causes gout", "linked to gout"),
        (9, "Allegedly, the", "The", "hedge", "The purser", "Allegedly, the purser"),
        (10, "up to 400", "400", "hedge", "400", "up to 400"),
    ],
)
def test_a_copy_with_one_change_is_wrong_though_the_model_reads_past_it(
    shelf, line, right, wrong, kind, claimed, stated
):
    sentence = REPORT[line].replace(right, wrong)
    (problem,) = compared(shelf, sentence).problems
    assert (problem.kind, problem.claimed, problem.stated) == (kind, claimed, stated)
    assert (sentence[problem.start : problem.end], problem.quote.where) == (claimed, f"page {line + 1}")


@pytest.mark.parametrize(
    ("line", "right", "same"),
    [
        (0, "212,000", "more than 200,000"),
        (4, "12%", "12 per cent"),
        (5, "three years", "36 months"),
        (5, "$4.5 million", "US$4.5m"),
        (7, "could", "might"),
        (9, "Allegedly, the purser", "The purser is accused of having"),
    ],
)
def test_the_same_in_other_words_is_borne_out(shelf, line, right, same):
    found = compared(shelf, REPORT[line].replace(right, same))
    assert (found.is_borne_out, found.problems) == (True, ())


def test_a_reworded_sentence_is_wrong_only_if_mending_it_satisfies_the_model(shelf):
    sentence = "Some 250,000 people took the boat to the island, the board said."
    (problem,) = compared(shelf, sentence, lambda _, said: (1, 0) if "212" in said else (0, 1)).problems
    assert problem.stated == "212,000"
    unsure = compared(shelf, sentence, lambda *_: (0.1, 0.1))
    assert (unsure.is_borne_out, unsure.problems) == (False, ())


def test_a_figure_that_the_model_was_not_shown_is_not_borne_out_on_a_fair_chance(shelf):
    assert compared(shelf, "Repairing the landing stage will be costly.", lambda *_: (0.8, 0)).is_borne_out
    assert not compared(shelf, "Repairs to the stage start in May.", lambda *_: (0.8, 0)).is_borne_out


@pytest.mark.parametrize(
    "sentence",
    ["Income dropped from $75 million to $27 million, a fall of 64%.", "Repairs cost the board 44 cents."],
)
def test_the_writers_own_sum_or_a_figure_for_another_thing_is_not_pinned_on_the_source(shelf, sentence):
    found = compared(shelf, sentence, lambda _, said: (0, 0.8) if said == sentence else (1, 0))
    assert found.problems == ()


def test_a_hedge_is_missed_in_a_reworded_clause_unless_the_source_also_says_it_flatly(shelf):
    sentence = "The damage to the hull will get worse this winter."
    (problem,) = compared(shelf, sentence, lambda given, _: ("spread" in given, 0)).problems
    assert (problem.kind, problem.stated) == ("hedge", "could spread during the winter storms")
    assert compared(shelf, sentence).is_borne_out


def test_a_long_report_is_searched_by_words_and_little_of_it_is_embedded():
    embedded = []
    filler = [f"Item {number} of the agenda was noted without debate." for number in range(600)]
    texts = [*filler[:400], REPORT[0], *filler[400:]]
    long = Shelf([Quote(each, "report") for each in texts], lambda some: embedded.extend(some) or EMBED(some))
    assert long.match("The ferry had 212,000 passengers.").lines[0].text == REPORT[0]
    assert len(embedded) < 30


@pytest.mark.parametrize(
    ("claimed", "stated", "kind"),
    [
        ("unwilling", "willing", "negation"),
        ("four weeks", "four months", "unit"),
        ("March", "April", "date"),
        ("2019", "2021", "date"),
        ("when", "if", "hedge"),
        ("weeks", "week", "wording"),
        ("judge", "alderman", "wording"),
    ],
)
def test_a_change_is_named_by_its_words(claimed, stated, kind):
    assert kind_of_change(claimed, stated) == kind


@settings(max_examples=25)
@given(st.sampled_from(REPORT), st.data())
def test_a_problem_lies_within_its_sentence_whatever_words_are_swapped(shelf, line, data):
    words = line.split()
    at = data.draw(st.integers(0, len(words) - 1))
    words[at] = data.draw(st.sampled_from(["", "not", "£9m", "may", "—", *" ".join(REPORT).split()]))
    sentence = " ".join(filter(None, words))
    found = compared(shelf, sentence, lambda _, said: (0, 1) if said == sentence else (1, 0))
    assert all(each.claimed == sentence[each.start : each.end] != "" for each in found.problems)
    assert found.is_borne_out or sentence != line


def test_a_row_is_read_only_for_its_own_place_and_the_years_that_are_named():
    cells = "; ".join(f"{year}: {year / 997}" for year in range(2001, 2016))
    rows = [
        Quote(f"Country: {name}; Measure: Births per woman; {cells}.", "t.csv", "row 2")
        for name in ("Vietnam", "Peru")
    ]
    table = Shelf(rows, EMBED)
    assert table.match("Births per woman had been 1.92 in 2012.") is None
    (line,) = table.match("Peru had 1.92 births per woman in 2012.").nearest
    assert line.text == "Country: Peru; Measure: Births per woman; 2012: 2.0181"
    assert compared(table, "Births per woman in Peru have halved.", lambda *_: (0, 1)).problems == ()


def test_a_quotation_with_only_a_pronoun_beside_it_needs_no_model(shelf):
    sentence = "“The first boat of the day leaves the north pier,” he wrote."
    assert compared(shelf, sentence, lambda *_: (0, 0)).is_borne_out


def test_a_sentence_with_a_denial_ends_at_a_short_name():
    draft = DraftText([Paragraph("Russia will not agree, sources told Reuters. Norway pumped more oil.")])
    assert [each.text for each in draft.sentences][1:] == ["Norway pumped more oil."]
