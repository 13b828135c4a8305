"""The running counts of a story, such as its death toll, as each version of each account gave them."""

from collections.abc import Sequence

from teller.stories.records import Account, Excerpt, Tally
from teller.text.figures import figures_in
from teller.text.tolls import toll_of


def tallies_in(versions: Sequence[Account]) -> list[Tally]:
    """In the order of writing. A count that never changed makes no timeline."""
    tallies = [
        Tally(about, figure.value, Excerpt(account, account.title, figure.wording))
        for account in sorted(versions, key=lambda each: each.written_at)
        for about, figure in {toll_of(each): each for each in figures_in(account.title)}.items()
        if about and figure.shape != "vague"
    ]
    return [each for each in tallies if len({t.value for t in tallies if t.about == each.about}) > 1]
