"""The routes for stories and speakers."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import Response

from teller.desk.view import PAGE, open_view
from teller.desk.visits import Here
from teller.publish.stories import find_speakers, read_speaker, read_story

routes = APIRouter()
Page = Annotated[int, Query(ge=1, le=100_000)]


@routes.get("/stories/{story_id}")
def story(visit: Here, story_id: str) -> Response:
    with open_view(visit.workspace) as view:
        if (found := read_story(view.db, story_id)) is None:
            raise HTTPException(404, "There is no such story.")
        findings = view.findings("story_id = ?", [story_id])
        view.with_rulings(found["claims"])
    return visit.page("story.html", story=found, findings=findings)


@routes.get("/speakers")
def speakers(visit: Here, words: Annotated[str, Query(max_length=500)] = "", page: Page = 1) -> Response:
    with open_view(visit.workspace) as view:
        found = find_speakers(view.db, words.strip(), PAGE, (page - 1) * PAGE)
    return visit.page("speakers.html", speakers=found, filters={"words": words}, page=page, size=PAGE)


@routes.get("/speakers/{speaker_id}")
def speaker(visit: Here, speaker_id: str, page: Page = 1) -> Response:
    with open_view(visit.workspace) as view:
        if not (claims := view.with_rulings(read_speaker(view.db, speaker_id, PAGE, (page - 1) * PAGE))):
            raise HTTPException(404, "No article quotes a speaker with that id, or there is no such page.")
    return visit.page("speaker.html", claims=claims, page=page, size=PAGE)
