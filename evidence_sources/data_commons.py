"""The Data Commons feed of many fact-checkers' reviews: one JSON file of some 200 MB, read as a stream."""

from collections.abc import Iterator
from datetime import timedelta

import ijson
from pydantic import PositiveInt

from teller.evidence.reviews import reviews_in
from teller.evidence.sources import Changes, Context, Document
from teller.text.language import detect_language
from teller.web.errors import WebError

_FEED = "https://storage.googleapis.com/datacommons-feeds/claimreview/latest/data.json"
_REVIEWS_A_PAGE = 5_000


class DataCommons:
    def __init__(
        self, context: Context, url: str = _FEED, days: PositiveInt = 730, language: str = "en"
    ) -> None:
        self._context, self._url, self._language = context, url, language
        self._since = context.now - timedelta(days=min(days, 36_500))

    def changes(self, cursor: str | None) -> Iterator[Changes]:
        today = self._context.now.date().isoformat()
        if cursor == today:
            return  # it changes once a day
        listed: set[str] = set()
        page: list[Document] = []
        for document in self._reviews():
            listed.add(document.key)
            if self._is_wanted(document):
                page.append(document)
            if len(page) == _REVIEWS_A_PAGE:
                yield Changes(documents=page)
                page = []
        if not listed:
            raise WebError("The Data Commons feed holds no reviews, so it was not believed.")
        gone = [key for key in self._context.held if key not in listed]
        yield Changes(documents=page, withdrawn=gone, cursor=today)

    def _reviews(self) -> Iterator[Document]:
        with self._context.web.download(self._url) as file:
            try:
                for element in ijson.items(file, "dataFeedElement.item"):
                    yield from reviews_in(element, self._context.now)
            except (ijson.JSONError, UnicodeError) as error:
                raise WebError("The Data Commons feed is cut short, or is not JSON.") from error

    def _is_wanted(self, document: Document) -> bool:
        if document.key in self._context.held:
            return True
        recent = document.published_at is None or document.published_at >= self._since
        return bool(recent and document.review and detect_language(document.review.claim) == self._language)
