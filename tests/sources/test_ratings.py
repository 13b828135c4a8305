import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.text.ratings import normalise_rating

WORDINGS = {
    "false": [
        "Pants on Fire!", "really_false", "FALSO: nada disso.", "Mostly False", "Not true", "錯誤",
        "زائف", "Not correct", "Not accurate", "This isn't true", "That’s not true.", "False claim",
        "Altered photo", "Fiction!", "C'est faux", "❌ False", "Confirmed: hoax", "Verified: False",
        "Rating: False", "**False**", "Fałsz", "Yanlış", "Фейк", "फ़र्ज़ी", "Größtenteils falsch",
        "Es falso", "False, but widely shared", "This is a hoax", "Four Pinocchios", "[FALSE]",
        "Fake news", "Ψευδές", "거짓", "Nope", "Confirmed fake", "Proven to be false",
    ],
    "true": [
        "True", "Mostly true.", "Correct Attribution", "✅ True", "C'est vrai", "Verdadeiro", "Doğru",
        "Wahr", "This is correct.", "True. The council's own accounts give the same figure.",
        "Verified: true",
    ],
    "mixed": [
        "Half True", "Partly false", "Engañoso", "não_é_bem_assim", "True, but out of date",
        "True (outdated)", "Verdadeiro, mas...", "Vrai, mais", "Verdadero, pero", "True: misleading",
        "True, though out of date", "True but misleading", "True*", "Correct - in 2019",
        "Richtig, aber", "Technically true", "True/False", "Not entirely accurate", "True at the time",
        "Accurate. However, the figure has since doubled.",
        "True. The rule was dropped in 2021 and no longer applies.", "Prawda, choć nieaktualna",
        "True (2019)",
    ],
    "unknown": [
        "Unproven", "", "1", "True believers were wrong", "Not false", "False memories are common",
        "True?", "Outstanding", "Fact: the hall was never sold",
        "Verified: the video shows another town",
    ],
}  # fmt: skip


@pytest.mark.parametrize("rating", WORDINGS)
def test_a_rating_is_read_from_its_words(rating):
    assert {each: normalise_rating(each) for each in WORDINGS[rating]} == dict.fromkeys(
        WORDINGS[rating], rating
    )


@given(
    st.sampled_from(WORDINGS["true"][:8]),
    st.sampled_from([", {}", " ({})", " - {}", " {}"]),
    st.text("qxz ", min_size=1),
)
def test_true_with_any_addition_is_not_true(wording, shape, addition):
    assert normalise_rating(wording + shape.format(addition + "q")) != "true"
