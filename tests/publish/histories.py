"""Five random days at a desk, written straight to the warehouse in the order in which they happen."""

from dataclasses import dataclass, field, replace
from datetime import timedelta
from random import Random

from teller.decision.rules import starter_rules
from teller.warehouse.connection import lingering, transaction
from teller.warehouse.rule_sets import make_live
from teller.workspace import Workspace
from tests.publish.stored import FORTY, store_verdict
from tests.publish.test_drift import STRICT

OUTLETS = ["Gazette", "O'Brien & <Sons>", "Zürich Post", "Wire"]
SPEAKERS = [None, None, "Mayor Ames", "Dr Núñez"]
EDITORS = ["Ann", "Bo <night desk>"]
VERDICTS = [
    {},
    {},
    {"stance": "contradicts"},
    {"status": "supported", "stance": "supports"},
    {"status": "contradicted", "stance": "contradicts", "conflict": FORTY},
    {"status": "contradicted", "stance": "contradicts", "conflict": FORTY},
    {"status": "disputed", "stance": "contradicts", "conflict": FORTY},
]
_EVENTS, _MINUTES = 60, 5 * 24 * 60


def words_of(claim_id):
    return f"The town has {claim_id} <buses>."


@dataclass
class History:
    random: Random
    articles: list = field(default_factory=list)
    stories: dict = field(default_factory=dict)
    """Each claim's story."""
    ruled: dict = field(default_factory=dict)
    rule_set_id: str = ""

    def publish(self, db):
        pick, number = self.random.choice, len(self.articles)
        claim_id = pick([*self.stories]) if self.stories and pick([True, False]) else None
        story_id = self.stories.get(claim_id) or f"s{self.random.randrange(8)}"
        article = {
            "article_id": f"a{number}",
            "publisher": pick(OUTLETS),
            "title": f"Headline a{number}",
            "url": f"https://news.example/a{number}",
            "published_at": db.now - timedelta(minutes=self.random.randrange(1, 300), seconds=1),
        }
        said = {"claim_id": claim_id or self._claim(db, story_id), "speaker": pick(SPEAKERS)}
        self.articles.append(known := said | {"article": article, "story_id": story_id, "reading": 0})
        self._read(db, known, article["published_at"])
        if self.ruled.get(claim_id) == "false":
            self._find(db, "repeat", known, [("repeat", known)], ruled=self._ruling_on(db, claim_id))
        elif claim_id and pick([True, False, False]):
            other = next(each for each in self.articles if each["story_id"] == story_id)
            self._find(db, "discrepancy", known, [("one", other), ("other", known)])

    def edit(self, db):
        known = self.random.choice(self.articles)
        before, known["claim_id"] = dict(known), self._claim(db, known["story_id"])
        self._read(db, known, db.now, replaces=before["claim_id"])
        if self.random.random() < 0.6:
            self._find(db, "correction", known, [("before", before), ("after", known)])

    def decide(self, db, claim_id=None):
        claim_id = claim_id or self.random.choice([*self.stories])
        store_verdict(db, claim_id, **self.random.choice(VERDICTS), rule_set_id=self.rule_set_id)

    def rule(self, db):
        ruling = self.random.choice(["false", "false", "misleading", "true", "dismissed"])
        self._rule(db, self.random.choice([*self.stories]), ruling, f"Reason of {db.now:%d %H %M}.")

    def undo(self, db):
        if standing := [claim_id for claim_id, ruling in self.ruled.items() if ruling]:
            self._rule(db, self.random.choice(standing), None, None)

    def dismiss(self, db):
        if found := db.column("select finding_id from findings order by 1"):
            decided = {"decision": self.random.choice(["dismissed", "dismissed", None]), "editor": "Ann"}
            db.append("dismissals", [decided | {"finding_id": self.random.choice(found)}])

    def promote(self, db):
        rules = STRICT if self.rule_set_id == starter_rules().rule_set_id else starter_rules()
        make_live(db, rules, f"Chosen on {db.now:%d %H %M}.", chosen=True)
        self.rule_set_id = rules.rule_set_id

    def _claim(self, db, story_id):
        self.stories[claim_id := f"c{len(self.stories):02}"] = story_id
        db.append("claims", [{"claim_id": claim_id, "claim": words_of(claim_id), "checkworthiness": 0.8}])
        check = {"inputs_hash": "", "every_atom": False, "audit": False, "missing_atoms": 0}
        db.append("checks", [{"claim_id": claim_id} | check])
        self.decide(db, claim_id)
        if self.random.random() < 0.5:
            marks = [{"beat": "buses", "reason": "So."}]
            db.append("beat_marks", [{"item_id": claim_id, "recipe": "", "beats": marks}])
        return claim_id

    def _read(self, db, known, seen_at, replaces=None):
        known["reading"] += 1
        article, speaker, text = known["article"], known["speaker"], words_of(known["claim_id"])
        key, version = {"article_id": article["article_id"]}, {"version_id": f"v{known['reading']}"}
        placed = {"story_id": known["story_id"], "published_at": article["published_at"]}
        said = {name: known[name] for name in ("claim_id", "speaker", "reading")} | {"replaces": replaces}
        where = {"statement": text, "wording": text, "part": "text", "seen_at": seen_at}
        db.append("article_versions", [article | version | {"feed_id": "f", "text": text}])
        db.append("extractions", [key | version | {"reading": known["reading"]}])
        db.append("sightings", [key | said | where])
        db.append("placements", [key | version | placed])
        if speaker:
            named = {"as_written": speaker, "name": speaker, "speaker_id": f"p{SPEAKERS.index(speaker)}"}
            db.append("identities", [key | named])

    def _find(self, db, kind, known, sides, ruled=None):
        proof = [
            {"side": side, "outlet": each["article"]["publisher"], "sentence": words_of(each["claim_id"])}
            | {name: each["article"][name] for name in ("article_id", "title", "url")}
            | {"words": each["claim_id"], "written_at": db.now.replace(tzinfo=None)}
            for side, each in sides
        ]
        finding_id = f"{kind[0]}{known['article']['article_id']}v{known['reading']}"
        found = {
            "finding_id": finding_id,
            "kind": kind,
            "summary": f"The line of {finding_id}.",
            "holds": True,
        }
        rest = {"priority": 6.5 if ruled else 3.5, "proof": proof, "ruled": ruled}
        db.append("findings", [found | rest | {name: known[name] for name in ("claim_id", "story_id")}])

    def _rule(self, db, claim_id, ruling, reason):
        self.ruled[claim_id], editor = ruling, self.random.choice(EDITORS)
        db.append("rulings", [{"claim_id": claim_id, "ruling": ruling, "editor": editor, "reason": reason}])

    @staticmethod
    def _ruling_on(db, claim_id):
        query = """
            select * exclude (seq) replace (timezone('UTC', ruled_at) as ruled_at)
            from live.ruled_claims where claim_id = ?
        """
        return db.rows(query, [claim_id])[0]


def live_through(desk: Workspace, seed: int) -> None:
    """Ends at the desk's own time."""
    history = History(random := Random(seed))
    weights = {"publish": 10, "edit": 2, "decide": 4, "rule": 5, "undo": 1, "dismiss": 1, "promote": 1}
    events = ["promote", "publish", *random.choices([*weights], [*weights.values()], k=_EVENTS - 2)]
    minutes_ago = sorted(random.sample(range(_MINUTES), _EVENTS), reverse=True)
    with lingering():
        for event, minutes in zip(events, minutes_ago, strict=True):
            with transaction(replace(desk, as_of=desk.now() - timedelta(minutes=minutes, seconds=7))) as db:
                getattr(history, event)(db)
