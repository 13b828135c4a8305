"""Which other outlets state a claim's fact in their own words."""

from collections.abc import Sequence

from teller.stories.records import Account, Embed, Excerpt, Said


def echoes_of(claims: Sequence[Said], accounts: Sequence[Account], embed: Embed) -> list[tuple[str, Excerpt]]:
    """For the claims of one story, each claim's id with at most one excerpt from each other outlet's article."""
    if not (claims and accounts):
        return []
    likeness = embed([each.claim for each in claims]) @ embed([each.title for each in accounts]).T
    return [
        (said.claim_id, Excerpt(account, account.title))
        for said, row in zip(claims, likeness, strict=True)
        for account, cosine in zip(accounts, row, strict=True)
        if account.outlet != said.outlet and cosine > 0.85
    ]
