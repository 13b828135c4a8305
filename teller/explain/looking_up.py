"""Searching the trusted sources for what a question about a claim asks."""

from dataclasses import dataclass, replace

from teller.evidence.retrieval import Hit, Query, Retriever
from teller.evidence.timeliness import is_earlier_version
from teller.explain.accounts import named
from teller.explain.records import Quote
from teller.text.headlines import with_headline

_SEARCHED, _READ = 6, 4
_LEAST_RELEVANCE = 0.05


@dataclass(frozen=True)
class LookUp:
    retriever: Retriever
    claim: Query
    """The claim's own search, whose limits hold here too: no article is evidence for itself."""

    def __call__(self, question: str, is_editors: bool) -> list[Quote]:
        """A question seldom names its subject, so the claim's words find the passages, and its own rank them.

        The model's questions get only passages on the same thing as the claim. An editor may ask anything.
        """
        asked = replace(self.claim, text=question)
        searches = (replace(asked, text=f"{question} {self.claim.text}"), asked)
        found = {
            hit.passage.passage_id: hit
            for each in searches
            for hit in self.retriever.search(each, _SEARCHED)
            if hit.passage.is_prose and hit.relevance >= _LEAST_RELEVANCE and self._may_cite(hit, is_editors)
        }
        best = self.retriever.reranked_for(asked, list(found.values()))[:_READ]
        sought, passages = f"{question} {self.claim.text}", [hit.passage for hit in best]
        return [
            Quote(with_headline(each.title, each.text, sought), "neutral", url=each.url, name=named(each))
            for each in passages
            if not any(is_earlier_version(each, other) for other in passages)
        ]

    def _may_cite(self, hit: Hit, is_editors: bool) -> bool:
        bearing = hit.bearing(self.claim.text, self.claim.context)
        return bearing.same_subject if is_editors else bearing.is_heard
