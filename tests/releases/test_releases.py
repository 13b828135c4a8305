import pkgutil
import re
import shutil
from dataclasses import replace

import pytest

from teller.aliases import ALIASES
from teller.decision.rules import starter_rules
from teller.pipeline.learning.rule_control import import_rules
from teller.pipeline.operations.backups import restore
from teller.pipeline.scoring.checking import check_claims
from teller.pipeline.scoring.rules import open_panel, record_live_rules
from teller.publish.claims import read_dossier
from teller.publish.page import render
from teller.warehouse.connection import snapshot, transaction
from teller.workspace import Workspace
from tests.conftest import NOW, column, rows
from tests.releases import surface
from tests.releases.make import HERE, digest

BEFORE_CONFLICTS = [HERE / "0.1.0.tar.gz", HERE / "schema-13.tar.gz"]

# The first releases wrongly took its outlet and its times from a claim that had been corrected.
AS_THEY_GAVE_IT = """
create temp view verdicts as
select now.* replace (
    if(is_withdrawn, null, now.publisher) as publisher,
    if(is_withdrawn, added_at, now.first_seen_at) as first_seen_at,
    if(is_withdrawn, added_at, now.last_seen_at) as last_seen_at
)
from teller.main.verdicts as now inner join staging.stg_claims using (claim_id)
"""


@pytest.fixture(scope="module", params=sorted(HERE.glob("*.tar.gz")), ids=lambda path: path.name)
def release(request, tmp_path_factory):
    """The release's name, and its workspace as today's Teller restores it."""
    desk = restore(request.param, tmp_path_factory.mktemp("release") / "desk")
    return request.param.name.removesuffix(".tar.gz"), replace(desk, as_of=NOW)


def test_a_released_workspace_opens_whole_and_goes_on_working(release):
    name, desk = release
    marts = [line.split("\t") for line in (HERE / f"{name}.tsv").read_text().splitlines()]
    with snapshot(desk) as db:
        if name in ("0.1.0", "schema-13"):
            ended = db.column("select publisher from sighting_history where ended_at > seen_at")
            kept = db.column("select publisher from verdicts where is_withdrawn")
            assert ended == kept == ["Quillhaven Courier (invented)"]
            db.connection.execute(AS_THEY_GAVE_IT)
        found = {mart: digest(db, mart, columns.split()) for mart, _, columns in marts}
    assert found == {mart: kept for mart, kept, _ in marts}
    assert column(desk, "select ruling from rulings order by 1") == ["false", "true"]
    (checked,) = check_claims(desk, ["Heron Reservoir is 81 per cent full."])
    assert checked["evidence"]
    assert [checked["rule_set_id"]] == column(desk, "select rule_set_id from rule_sets where state = 'live'")
    for file in HERE.glob(f"{name}.rules.toml"):
        assert import_rules(desk, file)[0].rule_set_id == checked["rule_set_id"]


def test_every_released_command_flag_setting_route_mart_and_json_key_is_still_offered(release):
    name, desk = release
    kinds = "command", "flag", "setting", "route", "source", "mart"
    assert all(map(surface.released, (*kinds, "json")))
    # Which keys JSON has depends on what the workspace holds.
    owed = surface.released(*kinds) | surface.released("json", name=name)
    assert owed - surface.offered(desk) == set()


def accepts(now, then):
    """Whether every call that fitted the parameters `then` still fits those of `now`."""
    (new, new_named), (old, old_named) = (
        [[each for each in part.split(",") if each] for part in written.strip("()").partition("*")[::2]]
        for written in (now, then)
    )
    in_place = len(new) >= len(old) and all(n in (o, f"{o}=") for n, o in zip(new, old, strict=False))
    by_name = all({each, f"{each}="} & {*new, *new_named} for each in old_named)
    return (
        in_place
        and by_name
        and all(each.endswith("=") or each in old + old_named for each in new + new_named)
    )


def test_every_released_import_still_works_and_takes_the_same_arguments():
    broken = []
    for line in sorted(surface.released("import")):
        path, bracket, rest = line.removeprefix("import ").partition("(")
        try:
            now = surface.parameters(pkgutil.resolve_name(path if ":" in path else f"{path}:"))
        except (ImportError, AttributeError) as error:
            broken.append(f"{path}: {error}")
        else:
            then = re.sub(r"\w+", lambda word, path=path: ALIASES.get(f"{path}({word[0]})", word[0]), rest)
            if bracket and not accepts(now, then):
                broken.append(f"{path}{bracket}{rest} is now {now}")
    assert broken == []
    assert not any(accepts(now, "(a,b=)") for now in ("(a,b)", "(b=,a=)", "(a)", "(a,b=,*,c)", "(a,*,b=)"))


def test_a_released_desk_keeps_its_edited_rules_and_without_them_takes_todays_starter_rules(
    release, tmp_path
):
    _, desk = release
    edited = column(desk, "select rule_set_id from rule_sets where reason = 'Edited.'")
    assert [record_live_rules(desk, open_panel(desk)).rule_set_id] == edited

    # The same desk, had it used the default models and questions and left the shipped rules alone.
    home = shutil.copytree(desk.home, tmp_path / "desk", ignore=shutil.ignore_patterns("questions.toml"))
    (home / "teller.toml").write_text("")
    plain, today = Workspace.open(home, NOW), starter_rules().rule_set_id
    shipped = column(plain, "select rule_set_id from rule_sets where provenance like 'Shipped%'")
    (then,) = set(shipped) - {today} or {today}
    with transaction(plain) as db:
        db.connection.execute("delete from raw.promotions")
        db.append("promotions", [{"rule_set_id": then, "reason": "Shipped.", "chosen": False}])
    record_live_rules(plain, open_panel(plain))
    (live,) = rows(plain, "select rule_set_id, reason from rule_sets where state = 'live'")
    assert live["rule_set_id"] == today
    assert (f"They replace {then}" in live["reason"]) == (then != today)
    assert column(plain, "select distinct reason from rule_drift") == [live["reason"]] * (then != today)


@pytest.mark.parametrize("release", BEFORE_CONFLICTS, indirect=True, ids=lambda path: path.name)
def test_a_released_desks_accusations_keep_their_headlines_and_gain_no_conflict(release):
    _, desk = release
    with snapshot(desk) as db:
        (claim_id,) = db.column("select claim_id from verdicts where claim like '%tap water%'")
        claim = read_dossier(db, claim_id)
    assert (claim["status"], claim["conflict"], claim["base_rate"]) == ("contradicted", None, None)
    assert claim["headline"] == "What is really in your glass?"
    page = render("dossier.html", desk.config.desk, claim=claim, known_at=NOW)
    assert ("No point of conflict was recorded" in page, 'class="conflict"' in page) == (True, False)
