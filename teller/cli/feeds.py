"""`teller feeds` and `teller ingest`."""

import sys
from typing import Annotated

import typer

from teller.cli.options import open_workspace, writing
from teller.errors import TellerError
from teller.publish.formats import printable, write_table

app = typer.Typer()
_feeds = typer.Typer(no_args_is_help=True, help="The feeds that the desk follows.")
app.add_typer(_feeds, name="feeds")
_Named = Annotated[str, typer.Argument(help="Its id, address, path or title.")]


@_feeds.command()
def add(
    context: typer.Context,
    locations: Annotated[
        list[str], typer.Argument(metavar="URL|FILE...", help="A feed, a site, a sitemap or an OPML list.")
    ],
    satire: Annotated[
        bool, typer.Option("--satire", help="Store its articles, but never check them.")
    ] = False,
) -> None:
    """Follow a feed. A local file is read again at each poll."""
    from teller.ingest.links import without_password
    from teller.pipeline.news.feeds import add_feeds

    refusals = []
    with writing(context) as workspace:
        for location in locations:
            try:
                result = add_feeds(workspace, location, satire=satire)
            except TellerError as error:
                refusals.append(error)
                continue
            for verb, feeds in (("Added", result.added), ("Already following", result.already_there)):
                for feed in feeds:
                    title = f" ({feed.title})" if feed.title else ""
                    typer.echo(printable(f"{verb} {without_password(feed.url)}{title}"))
        if refusals:
            raise type(refusals[0])(" ".join(map(str, refusals)))


@_feeds.command("list")
def list_(context: typer.Context) -> None:
    """Show the feeds, and how each one's last poll went."""
    from teller.ingest.links import without_password
    from teller.pipeline.news.feeds import list_feeds, paused_feeds

    paused = paused_feeds(workspace := open_workspace(context))
    rows = [
        (
            feed.feed_id,
            f"{feed.title or ''}{' (satire)' * feed.satire}{' (paused)' * (feed.feed_id in paused)}".strip(),
            without_password(feed.url),
            f"error: {state.last_error}" if state.last_error else state.last_outcome or "not polled yet",
        )
        for feed, state in list_feeds(workspace)
    ]
    write_table(["feed_id", "title", "url", "last poll"], rows, sys.stdout)


@_feeds.command()
def remove(context: typer.Context, feed: _Named) -> None:
    """Stop following a feed. Its articles stay."""
    from teller.ingest.links import without_password
    from teller.pipeline.news.feeds import remove_feed

    with writing(context) as workspace:
        typer.echo(printable(f"Removed {without_password(remove_feed(workspace, feed).url)}"))


@_feeds.command()
def pause(context: typer.Context, feed: _Named) -> None:
    """Stop polling a feed for now. Meanwhile no report or alert calls it late."""
    _set_pause(context, feed, paused=True)


@_feeds.command()
def resume(context: typer.Context, feed: _Named) -> None:
    """Poll a paused feed again."""
    _set_pause(context, feed, paused=False)


def _set_pause(context: typer.Context, name: str, *, paused: bool) -> None:
    from teller.ingest.links import without_password
    from teller.pipeline.news.feeds import pause_feed

    with writing(context) as workspace:
        feed, is_changed = pause_feed(workspace, name, paused=paused)
    done, already = ("Paused", "Already paused:") if paused else ("Resumed", "Not paused:")
    typer.echo(printable(f"{done if is_changed else already} {without_password(feed.url)}"))


@_feeds.command()
def export(context: typer.Context) -> None:
    """Print the feeds as OPML."""
    from teller.pipeline.news.feeds import export_feeds

    typer.echo(export_feeds(open_workspace(context)).encode(), nl=False)


@app.command()
def ingest(
    context: typer.Context,
    force: Annotated[
        bool, typer.Option("--force", help="Also poll feeds that are waiting after a failure.")
    ] = False,
) -> None:
    """Poll the feeds. One that fails is reported, and does not stop the rest."""
    from teller.pipeline.news.feeds import paused_feeds
    from teller.pipeline.news.ingest import ingest_feeds

    with writing(context) as workspace:
        done = ingest_feeds(workspace, force=force)
    if not done.feeds and not done.waiting:
        typer.echo(
            "Every feed is paused: resume one with `teller feeds resume FEED`."
            if paused_feeds(workspace)
            else "There are no feeds: add one with `teller feeds add URL`."
        )
        return
    typer.echo(f"Feeds: {done.feeds} polled, {done.failed} failed, {done.waiting} waiting.")
    typer.echo(
        f"Articles: {done.new_articles} new ({done.set_aside} set aside), {done.edited_articles} edited."
    )
