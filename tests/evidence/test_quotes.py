import pytest

from teller.evidence.passages import on_one_line, passage_spans


def test_a_heading_stays_apart_from_the_paragraph_that_it_is_quoted_with():
    text = "Water quality\n\nNo lead was found in any sample."
    ((start, end),) = passage_spans(text)
    assert on_one_line(text[start:end]) == "Water quality / No lead was found in any sample."


@pytest.mark.parametrize(
    "quote",
    [
        "It is safe.\n\nNo lead was found.",
        "Lead was found in\n \nMarwick.",
        "Samples\n\nwere clean.",
        "A\nB",
        "",
    ],
)
def test_any_other_break_is_a_space(quote):
    assert on_one_line(quote) == " ".join(quote.split())
