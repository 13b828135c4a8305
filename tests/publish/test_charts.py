import re
from dataclasses import replace
from datetime import date
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.config import DeskSettings
from teller.publish.axes import short, ticks
from teller.publish.charts import bars_of, lines_of
from teller.publish.page import _environment
from teller.publish.sums import steps_of
from teller.statistics.calculations import Chart, Plotted, Trace
from tests.statistics.test_checks import LIBRARY, PAIRS, worded

FIGURES = st.integers(-(10**15), 10**15).flatmap(lambda n: st.sampled_from([n, n / 1000, n % 7]))
IVEL = LIBRARY.check("Burglaries in Ivel fell by 50% in 2024.").calculation


def drawn(claim):
    return lines_of(LIBRARY.check(claim).calculation)


def chart_html(calculation):
    environment = _environment(DeskSettings().timezone, "teller.publish", None)
    return str(environment.get_template("chart.html").module.chart(calculation))


@pytest.mark.parametrize("line", PAIRS.strip().splitlines())
def test_every_operation_has_a_named_chart_with_its_cells_marked_and_its_figures_in_text(line):
    calculation = LIBRARY.check(worded(line, 1)).calculation
    figure = ElementTree.fromstring(chart_html(calculation))
    svg = figure.find("div/svg[@role='img']")
    assert all(each in svg.get("aria-label") for each in (calculation.chart.title, calculation.stated))
    points = [each for trace in calculation.chart.traces for each in trace.points]
    marks = [*svg.iter("circle"), *svg.findall("g[@class='bar used']")]
    assert len(marks) == sum(each.is_used for each in points) > 0
    assert all(f"{each.label}: " in "".join(figure.find("details").itertext()) for each in points)


@given(st.lists(FIGURES, min_size=1, max_size=9), FIGURES)
def test_any_figures_are_drawn_inside_the_chart_and_in_their_order(values, claimed):
    points = tuple(Plotted(str(2000 + n), date(2000 + n, 12, 31), each) for n, each in enumerate(values))
    last = replace(points[-1], is_used=True)
    chart = Chart("Any", None, (Trace("Ivel", (*points[:-1], last)),), replace(last, value=claimed))
    lines = lines_of(replace(IVEL, chart=chart))
    marks = [*lines.traces[0].points, lines.claimed.mark]
    assert all(0 < each.x < 100 and 10 < each.y < 170 for each in marks)
    heights = [y for _, y in sorted(zip([*values, claimed], (-each.y for each in marks), strict=True))]
    assert heights == sorted(heights)
    assert 2 <= len({each.text for each in lines.grid}) == len(lines.grid) <= 5
    assert all(0 <= each.x <= each.x + each.width <= 100.02 for each in bars_of(chart))


def test_an_axis_has_round_numbers_and_makes_no_cliff_of_a_rounding():
    assert ticks([247, 350]) == [200, 250, 300, 350]
    assert [short(each) for each in ticks([-0.3, 0.9])] == ["−0.5", "0", "0.5", "1"]
    assert (ticks([0])[0], ticks([83.0, 83.1])[0], short(2.85e12)) == (0, 82, "2.85tn")


def test_a_claimed_change_runs_from_its_base_and_a_claimed_average_is_level():
    change = lines_of(IVEL)
    assert (change.claimed.start, change.claimed.mark.text) == (change.traces[0].points[0], "127")
    average = drawn("UK unemployment averaged 5.1% between 2021 and 2024.").claimed
    assert (average.start.y, average.start.x < average.mark.x) == (average.mark.y, True)


def test_a_total_is_not_drawn_among_its_parts_and_a_wild_figure_does_not_flatten_the_line():
    assert drawn("A total of 6,200 people died on UK roads between 2022 and 2024.").claimed is None
    wild = drawn("The UK population was 69,100 in 2024.")
    assert (wild.claimed.is_off_scale, wild.claimed.mark.is_below, wild.grid[0].text) == (
        True,
        True,
        "64,000",
    )


def test_bars_of_negative_figures_go_left_from_zero():
    points = tuple(Plotted(name, date(2024, 1, 1), value) for name, value in (("Up", 30), ("Down", -10)))
    bars = bars_of(Chart("Net", None, (Trace("Net", points),), kind="bars"))
    assert [(each.x, each.width) for each in bars] == [(25, 75), (0, 25)]


@pytest.mark.parametrize("kind", ["lines", "bars"])
def test_a_tables_words_stay_text(kind):
    text = '"><x>&'
    point = Plotted(text, date(2024, 1, 1), 1, True)
    chart = Chart(text, text, (Trace(text, (point,)),) * 2, point, kind)
    html = chart_html(replace(IVEL, chart=chart, claimed=text, stated=text))
    assert not re.search("<x", html)
    assert ElementTree.fromstring(html).find("figcaption/strong").text == text


def test_a_step_ends_after_a_figure_and_not_inside_a_name():
    ranked = replace(IVEL, arithmetic="St. Lucia 4.5; Chad 3. St. Lucia is 1st of 2")
    assert steps_of(ranked) == ["St. Lucia 4.5; Chad 3", "St. Lucia is 1st of 2"]
