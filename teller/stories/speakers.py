"""Who is speaking: one speaker for each way in which a story, or any story, refers to them.

A wrong merge puts words in someone's mouth, so whoever might be either of two people is neither.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from teller.hashing import content_hash
from teller.stories.records import Account
from teller.stories.story_people import Person, StoryPeople, text_of
from teller.text.named_people import Named, people_in, person_in
from teller.text.roles import are_akin, role_of
from teller.text.speaker_forms import (
    initials_of,
    is_one_person,
    is_organisation_in,
    may_be_anyone,
    organisation_key,
    plain_form,
    role_described,
)


@dataclass(frozen=True)
class Speaker:
    speaker_id: str
    name: str
    role: str | None


def surnames_in(quoted: Iterable[str], accounts: Sequence[Account]) -> set[str]:
    """In lower case, each word that may end the name of a stored speaker who is one of those quoted."""
    quoted = set(quoted)
    said = [named for each in quoted if (named := person_in(each))]
    parts = {part for each in said for part in each.parts}
    heads = {role.head for each in quoted if (role := role_described(each))}
    meant = [
        named
        for account in accounts
        for named in people_in(text_of(account))
        if parts & set(named.parts) or (named.role and named.role.head in heads)
    ]
    last = {word for each in (*said, *meant) for word in (each.name.split()[-1].lower(), each.parts[-1])}
    return last | {each.replace("'", "’") for each in last}


def identify(
    quoted: Sequence[tuple[str, str]], accounts: Sequence[Account], known: Sequence[Speaker]
) -> dict[tuple[str, str], Speaker]:
    """The speaker for each article's id and speaker as written, in one story.

    A person's id is made by the first story to quote them, and other stories find it in `known`.
    """
    story = min((each.story_id or each.article_id for each in accounts), default="")
    people, stored = StoryPeople(quoted, accounts), _stored(known)
    meant = {each: people.meant_by(*each) for each in quoted}
    speakers: dict[Person, Speaker] = {}
    for person in people.all:
        if person in meant.values():
            taken = {each.speaker_id for each in speakers.values()}
            speaker_id = _id_of(person, story, stored, taken)
            speakers[person] = Speaker(speaker_id, person.name, person.role)
    others = _others([each for each in quoted if not meant[each]], story, accounts)
    return {each: speakers[found] if (found := meant[each]) else others[each] for each in quoted}


def is_a_person(speaker: str, speaker_id: str | None) -> bool:
    """A bare name such as "Boeing" is a person's, unless its story showed it to be an organisation's."""
    keys = filter(None, (organisation_key(speaker), plain_form(speaker)))
    return is_one_person(speaker) and all(speaker_id != content_hash("organisation/1", each) for each in keys)


def _stored(known: Sequence[Speaker]) -> dict[str, Person]:
    stored: dict[str, Person] = {}
    for each in sorted(known, key=lambda each: each.speaker_id):
        if named := person_in(each.name) or (Named(each.name) if each.role and each.name.strip() else None):
            person = stored.setdefault(each.speaker_id, Person())
            person.mentions.append(replace(named, role=role_of(each.role) if each.role else None))
    return stored


def _id_of(person: Person, story: str, stored: dict[str, Person], taken: set[str]) -> str:
    """The story's own earlier id, or else the one stored namesake who fits, or else a new id."""
    own = [
        content_hash("speaker/1", story, each.parts, each.suffix, "" if each.is_full else each.gender, role)
        for role in ("", *(each.wording for each in person.roles))
        for each in person.mentions
    ]
    free = {key: each for key, each in stored.items() if key not in taken}
    namesakes = {key: each for key, each in free.items() if person.is_namesake_of(each)}
    kept = next((key for key in own if key in namesakes and not person.conflicts_with(stored[key])), None)
    if kept and stored[kept].has_full_name:
        return kept
    # A "Ms Lee" who has since been named in full may prove to be someone already known.
    if found := _match(person, {key: each for key, each in namesakes.items() if key != kept}) or kept:
        return found
    spare = content_hash("speaker/1", story, person.name, sorted(taken))
    return next((key for key in own if key not in taken and key not in stored), spare)


def _match(person: Person, namesakes: dict[str, Person]) -> str | None:
    with_roles = {key: each for key, each in namesakes.items() if each.roles}
    fitting = {
        key: each
        for key, each in (with_roles or namesakes).items()
        if not person.conflicts_with(each) and _is_recognised(person, each)
    }
    is_one_person = all(
        one.is_namesake_of(other) and not one.conflicts_with(other) and _is_recognised(one, other)
        for one, other in combinations(fitting.values(), 2)
    )
    return (
        min(fitting, key=lambda key: (not fitting[key].has_full_name, key))
        if fitting and is_one_person
        else None
    )


def _is_recognised(one: Person, other: Person) -> bool:
    """A full name needs roles that are akin, if both have any. A surname must be a nation's leader's."""
    akin = [(mine, theirs) for mine in one.roles for theirs in other.roles if are_akin(mine, theirs)]
    if one.has_full_name and other.has_full_name:
        return bool(akin) or not (one.roles and other.roles)
    return any(
        mine.leads_a_nation
        and (mine.head, mine.ranks) == (theirs.head, theirs.ranks)
        and theirs.leads_a_nation
        for mine, theirs in akin
    )


def _others(
    quoted: Sequence[tuple[str, str]], story: str, accounts: Sequence[Account]
) -> dict[tuple[str, str], Speaker]:
    """Organisations, which are the same in every story, and descriptions, which are this story's alone."""
    text = "\n".join(map(text_of, accounts))
    keys = {written: organisation_key(written) for _, written in quoted}
    keys |= {
        each: plain_form(each) for each, key in keys.items() if not key and is_organisation_in(each, text)
    }
    for written in keys:
        spelt_out = {key for each, key in keys.items() if key and initials_of(each) == plain_form(written)}
        keys[written] = spelt_out.pop() if len(spelt_out) == 1 and keys[written] else keys[written]
    ids = {
        (article, written): content_hash("organisation/1", keys[written])
        if keys[written]
        else content_hash(
            "description/1", story, article if may_be_anyone(written) else "", plain_form(written)
        )
        for article, written in quoted
    }
    names = {ids[each]: each[1] for each in sorted(ids, key=lambda each: (len(each[1]), each[1]))}
    return {each: Speaker(key, names[key], None) for each, key in ids.items()}
