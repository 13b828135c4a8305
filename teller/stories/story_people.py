"""The people in one story, and which of them a surname or a description such as "the mayor" means."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from teller.stories.records import Account
from teller.text.named_people import Named, people_in, person_in
from teller.text.roles import Role, conflict
from teller.text.speaker_forms import role_described, tells_of_a_spouse, tells_of_another

_MOST_CHARACTERS = 30_000


def text_of(account: Account) -> str:
    """The text comes before the headline, which seldom gives a name in full."""
    return f"{account.text[:_MOST_CHARACTERS]}\n\n{account.title[:_MOST_CHARACTERS]}"


@dataclass(eq=False)
class Person:
    mentions: list[Named] = field(default_factory=list)
    articles: set[str] = field(default_factory=set)

    @property
    def has_full_name(self) -> bool:
        return any(each.is_full for each in self.mentions)

    @property
    def name(self) -> str:
        fullest = max(self.mentions, key=lambda each: (each.is_full, len(each.name), len(each.courtesy)))
        return fullest.name if fullest.is_full else f"{fullest.courtesy} {fullest.name}".strip()

    @property
    def roles(self) -> list[Role]:
        return list(dict.fromkeys(each.role for each in self.mentions if each.role))

    @property
    def role(self) -> str | None:
        """The fullest wording of the role given most often."""
        heads = [each.role.head for each in self.mentions if each.role]
        best = max(
            self.roles,
            key=lambda each: (heads.count(each.head), bool(each.callings), len(each.wording)),
            default=None,
        )
        return best.wording if best else None

    def is_namesake_of(self, other: "Person") -> bool:
        """Whether the names could all be one person's."""
        these, those = ({each.name: each for each in one.mentions if each.is_full} for one in (self, other))
        if these and those:
            is_same = all(mine.is_form_of(theirs) for mine in these.values() for theirs in those.values())
            return is_same and self._is_same_generation(other)
        short, long = (other, self) if these else (self, other)
        return any(
            short.mentions[0].is_short_for(each) for each in (these or those).values() or long.mentions
        )

    def _is_same_generation(self, other: "Person") -> bool:
        """One outlet may drop the "Jr." that another prints, so the same post in each settles it."""
        these, those = ({each.suffix for each in one.mentions if each.is_full} for one in (self, other))
        posts = [{each.head for each in one.roles if each.callings} for one in (self, other)]
        are_apart = self.articles and other.articles and not self.articles & other.articles
        return bool(these & those or (are_apart and "" in these | those and posts[0] & posts[1]))

    def conflicts_with(self, other: "Person") -> bool:
        these, those = ({each.gender for each in one.mentions} - {None} for one in (self, other))
        if these and those and not these & those:
            return True
        telling = [
            (mine, theirs)
            for mine in self.roles
            for theirs in other.roles
            if mine.callings and theirs.callings
        ]
        return bool(telling) and all(conflict(*pair) for pair in telling)


class StoryPeople:
    def __init__(self, quoted: Sequence[tuple[str, str]], accounts: Sequence[Account]) -> None:
        ordered = sorted(accounts, key=lambda each: (each.published_at, each.article_id))
        self._texts = {each.article_id: text_of(each) for each in ordered}
        self._has_a_couple = any(map(tells_of_a_spouse, self._texts.values()))
        self.all: list[Person] = []
        self._called: dict[str, list[Person]] = defaultdict(list)
        self._placed: dict[tuple[str, Named], Person] = {}
        said = [(article, named) for article, written in sorted(quoted) if (named := person_in(written))]
        read = [(article, each) for article, text in self._texts.items() for each in people_in(text)]
        surnames = {part for _, each in said for part in each.parts}
        mentions = [
            (article, each)
            for article, each in dict.fromkeys([*read, *said])
            if each.role or not surnames.isdisjoint(each.parts)
        ]
        self._mentions = mentions
        # Full names with roles tell namesakes apart, so they are placed first, and bare surnames last.
        for mention in sorted(
            mentions, key=lambda each: (not each[1].is_full, not each[1].role, not each[1].courtesy)
        ):
            self._place(*mention)

    def meant_by(self, article_id: str, speaker: str) -> Person | None:
        """None for an organisation, and for a description that is not surely one person's."""
        if named := person_in(speaker):
            person = self._placed.get((article_id, named))
            is_bare = person and not (
                person.has_full_name or any(each.role or each.courtesy for each in person.mentions)
            )
            return None if is_bare else person
        role = role_described(speaker)
        return self._holder(article_id, role) if role else None

    def _place(self, article_id: str, named: Named) -> None:
        alone = Person([named], {article_id})
        namesakes = [each for each in self._called[named.parts[-1]] if each.is_namesake_of(alone)]
        fitting = [each for each in namesakes if not each.conflicts_with(alone)]
        # Those with only a surname were left over, so they compete with a full name only for a bare surname.
        is_titled = bool(named.is_full or named.role or named.courtesy)
        if is_titled:
            fitting = [each for each in fitting if not self._is_doubtful(each, named)]
            in_office = [
                each for each in fitting if named.role and named.role.head in {r.head for r in each.roles}
            ]
            fitting = in_office or fitting
            fitting = [each for each in fitting if each.has_full_name] or fitting
            fitting = [each for each in fitting if article_id in each.articles] or fitting
        if len(fitting) != 1:
            same = [each for each in namesakes if each.mentions[0] == named]
            fitting = same or [Person()]
            if not same:
                self.all += fitting
                for part in set(named.parts):
                    self._called[part] += fitting
        fitting[0].mentions.append(named)
        fitting[0].articles.add(article_id)
        self._placed[article_id, named] = fitting[0]

    def _is_doubtful(self, person: Person, named: Named) -> bool:
        """Whether the story has a Mr and a Ms Lee, or a couple, and does not show which this person is."""
        if named.is_full or not named.gender or any(each.gender for each in person.mentions):
            return False
        is_a_spouse = self._has_a_couple and named.is_married
        return is_a_spouse or any(
            each.parts == named.parts and each.gender not in (None, named.gender)
            for _, each in self._mentions
        )

    def _holder(self, article_id: str, role: Role) -> Person | None:
        holders = [
            person
            for person in self.all
            if any(
                each.head == role.head and each.ranks == role.ranks and not conflict(each, role)
                for each in person.roles
            )
        ]
        here = [each for each in holders if article_id in each.articles]
        holders = here or (holders if role.has_one_holder else [])
        is_qualified = bool(role.names or role.places)
        holders = [each for each in holders if not is_qualified or role.is_within(each.roles)]
        if len(holders) != 1 or not role.is_within(holders[0].roles):
            return None
        if is_qualified and role.has_one_holder:
            return holders[0]
        texts = [self._texts.get(article_id, "")] if here else self._texts.values()
        surname = holders[0].mentions[0].parts[-1]
        return (
            None
            if any(tells_of_another(text, role, holders[0].roles, surname) for text in texts)
            else holders[0]
        )
