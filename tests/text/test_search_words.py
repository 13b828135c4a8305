import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.desk.view import has_words

TEXT = (
    "Zoë O’Brien's U.S. ferries carried 212,000 people in 2024, up 3.5%, the WHO said. 東京都庁 (part-time)"
)


def is_found(words, text=TEXT):
    test, patterns = has_words(words, "$text")
    return duckdb.execute(f"select {test} and $text is not null", patterns | {"text": text}).fetchone()[0]


@pytest.mark.parametrize(
    "words",
    [
        "people FERRY carry",
        "zoe obrien",
        "O'Brien’s",
        "US 212000",
        "u.s. 3.5% 2024",
        "of the ferri",
        "time part",
        "京都",
        "(",
        "",
    ],
)
def test_words_are_found_in_any_order_case_and_form(words):
    assert is_found(words)


@pytest.mark.parametrize("words", ["ferry bus", "212", "000", "5", "art", "erries", ".*", "\\"])
def test_part_of_a_word_or_figure_is_not_the_word(words):
    assert not is_found(words)


def test_a_name_that_is_spelled_like_a_small_word_is_sought():
    assert [is_found("WHO ferry", each) for each in ("The WHO ferry", "The ferry")] == [True, False]


@given(
    st.lists(st.from_regex(r"[A-Za-zéñ]{1,9}|[1-9][0-9]{0,4}", fullmatch=True), min_size=1, max_size=6),
    st.randoms(),
)
def test_a_text_is_found_by_its_own_words_however_shuffled(words, random):
    assert is_found(" ".join(random.sample(words, len(words))), " ".join(words))


@given(st.text(max_size=30))
def test_whatever_is_typed_is_only_text(words):
    assert is_found(words, "") is (not words.split())
