"""A workspace whose folder is moved, with feeds and trusted files inside it."""

import shutil
from dataclasses import replace

import pytest

from teller import sample
from teller.pipeline.evidence import sources
from teller.pipeline.evidence.sources import add_evidence, read_sources
from teller.pipeline.news.feeds import add_feeds, list_feeds
from teller.pipeline.news.ingest import ingest_feeds
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import origins, source_contents
from teller.workspace import Workspace
from tests.conftest import FACTS, NOW, column
from tests.loopback import item, page, rss
from tests.releases.make import HERE

NOTHING = {"added": 0, "withdrawn": 0, "failed": 0}


@pytest.fixture(autouse=True)
def no_index(monkeypatch):
    monkeypatch.setattr(sources, "update_indexes", lambda _: [])


def stock(folder):
    (folder / "trusted").mkdir(parents=True)
    (folder / "trusted" / "ferry.html").write_text(page("Ferry", FACTS[0]))
    (folder / "trusted" / "water.csv").write_text(f'text\n"{FACTS[1]}"\n')
    (folder / "feed.xml").write_text(rss(item("Ferry timetable cut to four sailings")))


def follow(workspace, folder):
    stock(folder)
    add_evidence(workspace, folder / "trusted")
    add_feeds(workspace, str(folder / "feed.xml"))
    ingest_feeds(workspace)


def contents(workspace):
    """What verdicts are made from."""
    with transaction(workspace) as db:
        return source_contents(db), db.rows("select article_id, version_id, feed_id from live.articles")


def forget_home(workspace):
    with transaction(workspace) as db:
        db.connection.execute("delete from raw.homes")


@pytest.mark.parametrize("is_from_a_release", [False, True])
def test_a_workspace_is_moved_and_moved_back(workspace, tmp_path, is_from_a_release):
    follow(workspace, workspace.home / "own")
    before = contents(workspace)
    if is_from_a_release:
        forget_home(workspace)
    for home in (tmp_path / "renamed", workspace.home):
        workspace = replace(workspace, home=workspace.home.rename(home))
        polled = ingest_feeds(workspace)
        assert (polled.failed, polled.new_articles, vars(read_sources(workspace))) == (0, 0, NOTHING)
        assert contents(workspace) == before
        assert not add_feeds(workspace, str(home / "own" / "feed.xml")).added
        assert vars(add_evidence(workspace, home / "own" / "trusted")) == NOTHING
        assert len(column(workspace, "select key from live.holdings")) == 2


def test_a_copy_reads_its_own_files_and_what_is_outside_stays_where_it_is(workspace, tmp_path):
    follow(workspace, workspace.home / "own")
    (outside := tmp_path / "wire.xml").write_text(rss())
    add_feeds(workspace, str(outside))
    copy = replace(workspace, home=shutil.copytree(workspace.home, tmp_path / "copy"))
    assert {feed.url for feed, _ in list_feeds(copy)} == {str(copy.home / "own" / "feed.xml"), str(outside)}
    (copy.home / "own" / "trusted" / "pool.txt").write_text("The pool is open.")
    with transaction(copy) as db:
        (origin,) = origins(db)
    assert len(next(sources.open_origin(copy, origin)[0].changes(None)).documents) == 3
    assert (read_sources(copy).added, read_sources(workspace).added) == (1, 0)


def test_a_missing_share_is_not_exchanged_for_a_folder_of_the_same_name(workspace, tmp_path):
    follow(workspace, tmp_path / "share")
    forget_home(workspace)
    shutil.rmtree(tmp_path / "share")
    (workspace.home / "trusted").mkdir()
    (workspace.home / "trusted" / "rumour.txt").write_text("The mayor sold the town hall.")
    (workspace.home / "feed.xml").write_text(rss(item("The moon is sold"), title="Jokes"))
    assert vars(read_sources(workspace)) == NOTHING | {"failed": 1}
    assert ingest_feeds(workspace).failed == 1


def test_a_released_workspace_finds_its_own_files_in_another_folder(tmp_path):
    shutil.unpack_archive(HERE / "0.1.0.tar.gz", tmp_path / "desk", filter="data")
    desk = Workspace.open(tmp_path / "desk", NOW)
    sample.write_documents(desk.home / "sample" / "trusted", NOW)
    sample.write_feeds(desk.home / "sample" / "feeds", NOW)
    before, query = contents(desk), "select count(*) - count(distinct url) from live.articles"
    # Today's sample has more articles than that release's. None of the old ones may come again.
    assert (ingest_feeds(desk).failed, column(desk, query), contents(desk)[0]) == (0, [0], before[0])
    assert read_sources(desk).failed == 0
