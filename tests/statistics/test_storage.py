from datetime import UTC, datetime

from teller.pipeline.evidence.indexes import update_indexes
from teller.pipeline.evidence.sources import remove_source
from tests.conftest import later, rows
from tests.statistics.held import hold, yearly

MARCH, MAY, JUNE = (datetime(2025, month, 1, tzinfo=UTC) for month in (3, 5, 6))


def figures(desk, where="true"):
    query = f"select period, value, vintage, is_current from observations where {where} order by 1, 3"
    return [tuple(row.values()) for row in rows(desk, query)]


def test_only_a_figure_that_changed_is_a_new_vintage(desk):
    hold(desk, yearly("Unemployment rate", 2022, [3.8, 4.0]), published_at=MARCH)
    hold(desk, yearly("Unemployment rate", 2022, [3.8, 4.1, 4.3]), published_at=JUNE)
    assert figures(desk) == [
        ("2022", 3.8, 1, True),
        ("2023", 4.0, 1, False),
        ("2023", 4.1, 2, True),
        ("2024", 4.3, 1, True),
    ]
    assert rows(desk, "select last_period, last_value, observations, revised from series") == [
        {"last_period": "2024", "last_value": 4.3, "observations": 3, "revised": 1}
    ]


def test_an_older_release_that_comes_later_takes_its_place_in_the_order(desk):
    hold(desk, yearly("Unemployment rate", 2023, [4.1]), key="june", published_at=JUNE)
    hold(desk, yearly("Unemployment rate", 2023, [4.0]), key="march", published_at=MARCH)
    assert figures(desk) == [("2023", 4.0, 1, False), ("2023", 4.1, 2, True)]


def test_a_dropped_figure_is_not_current_until_it_comes_back(desk):
    whole = yearly("Unemployment rate", 2022, [3.8, 4.0])
    hold(desk, whole, published_at=MAY)
    hold(later(desk, days=1), yearly("Unemployment rate", 2022, [3.8]), published_at=MAY)
    assert figures(desk, "is_current") == [("2022", 3.8, 1, True)]
    hold(later(desk, days=2), whole, published_at=MAY)
    assert [each[:2] for each in figures(desk, "is_current")] == [("2022", 3.8), ("2023", 4.0)]


def test_two_tables_may_each_give_part_of_a_series(desk):
    hold(desk, yearly("Unemployment rate", 2022, [3.8]), key="old")
    hold(desk, yearly("Unemployment rate", 2023, [4.0]), key="new")
    assert figures(desk) == [("2022", 3.8, 1, True), ("2023", 4.0, 1, True)]


def test_a_source_of_tables_needs_no_index_and_leaves_the_marts_when_removed(desk):
    hold(desk, yearly("Unemployment rate", 2022, [3.8]))
    assert update_indexes(desk) == []
    assert rows(desk, "select documents, passages, series from evidence_health") == [
        {"documents": 1, "passages": 0, "series": 1}
    ]
    remove_source(desk, "ONS")
    assert (figures(desk), rows(desk, "from series")) == ([], [])
