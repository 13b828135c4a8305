import pytest

from teller.text.parts import parts_of


@pytest.mark.parametrize(
    ("sentence", "parts"),
    [
        (
            "The blaze has destroyed 100 homes and has spread to a forest.",
            ("The blaze has destroyed 100 homes.", "The blaze has spread to a forest."),
        ),
        (
            "A landslide has killed eight and left 34 missing",
            ("A landslide has killed eight.", "A landslide has left 34 missing."),
        ),
        ("Eleven people died and 19 were injured.", ("Eleven people died.", "19 were injured.")),
        (
            "The union confirmed the strike, but the date has not been set.",
            ("The union confirmed the strike.", "The date has not been set."),
        ),
        ("Oil jumps as Tolby shuts port", ("Oil jumps.", "Tolby shuts port.")),
    ],
)
def test_two_facts_are_parted_in_their_own_words(sentence, parts):
    assert parts_of(sentence) == parts


@pytest.mark.parametrize(
    "sentence",
    [
        "Man shot and killed by police was not the suspect",
        "Lettuce supplied by Acme and sold in Ohio was the source.",
        "The city reported that a power and water plant had been hit.",
        "Fifty soldiers were killed after an army and police convoy was ambushed.",
        "Tories are spending more money and running more adverts than Labour is.",
        "Nobody broke the lock and took the money.",
        "The mayor denied that she took the money and hid the receipts.",
        "Ada Quill served as Tolby mayor for ten years.",
    ],
)
def test_a_sentence_that_is_not_plainly_two_is_left_whole(sentence):
    assert parts_of(sentence) == ()
