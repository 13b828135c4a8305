"""Rule sets, and which of them is live."""

from typing import Any

from teller.decision.base_rates import EVEN
from teller.decision.rules import RuleSet, starter_rules
from teller.items import Setting
from teller.warehouse.connection import Reader, Writer

_SETTINGS: tuple[Setting, ...] = ("evidence", "triage")


def find_rule_set(db: Reader, rule_set_id: str | None) -> RuleSet | None:
    definition = db.value("select definition from raw.rule_sets where rule_set_id = ?", [rule_set_id])
    return RuleSet.model_validate_json(definition) if definition else None


def chosen_rule_set(db: Reader) -> RuleSet | None:
    """The last one that an editor or the weekly retraining promoted."""
    return find_rule_set(db, db.value("select arg_max(rule_set_id, seq) from raw.promotions where chosen"))


def chosen_since(db: Reader, seq: int) -> bool:
    return bool(db.value("select max(seq) > ? from raw.promotions where chosen", [seq]))


def last_shipped(db: Reader) -> RuleSet | None:
    """The starter rules that were last live. If stand-ins always ran, those that the desk began with."""
    query = """
        select rule_set_id, provenance from raw.rule_sets left join raw.promotions using (rule_set_id)
        order by promotions.seq desc nulls last, rule_sets.seq
    """
    shipped = (row["rule_set_id"] for row in db.rows(query) if is_shipped(row["provenance"]))
    return find_rule_set(db, next(shipped, None))


def last_live_other_than(db: Reader, rule_set_id: str) -> str | None:
    query = "select arg_max(rule_set_id, seq) from raw.promotions where rule_set_id != ?"
    return db.value(query, [rule_set_id])


def live_before(db: Reader) -> list[str]:
    """The ids of the rule sets that have been live, the latest first, less those rolled back from."""
    # Earlier releases marked a rollback only by its reason.
    query = """
        select rule_set_id, coalesce(is_rollback, starts_with(reason, 'Rolled back')) as is_rollback
        from raw.promotions order by seq
    """
    line: list[str] = []
    for row in db.rows(query):
        if row["is_rollback"] and row["rule_set_id"] in line:
            line = line[line.index(row["rule_set_id"]) :]
        else:
            line.insert(0, row["rule_set_id"])
    return line


def last_trained_on(db: Reader) -> str | None:
    """The hash of the labels and settings of the latest training."""
    return db.value("select arg_max(inputs_hash, seq) from raw.retrainings where inputs_hash != ''")


def retrainings_on(db: Reader, inputs_hash: str) -> list[dict[str, Any]]:
    """What came of training on those labels and settings, if that has been done."""
    query = """
        select outcome, detail, labels, rule_set_id from raw.retrainings
        where inputs_hash = ? order by seq desc
    """
    return db.rows(query, [inputs_hash])


def fitted_base_rate(db: Reader, rule_set: RuleSet, setting: Setting, unrecorded: float) -> float:
    """That of the first rule set to hold this DNF, since retraining and editing keep a DNF that is unchanged.

    Earlier releases recorded none: `unrecorded` stands for theirs, unless the rules were shipped.
    """
    dnf = rule_set.dnf(setting)
    if not dnf.calibrated or dnf == starter_rules().dnf(setting):
        return EVEN
    for row in db.rows("select definition, provenance, base_rate from raw.rule_sets order by seq"):
        if RuleSet.model_validate_json(row["definition"]).dnf(setting) == dnf:
            return float(row["base_rate"] or (EVEN if is_shipped(row["provenance"]) else unrecorded))
    return unrecorded


def is_shipped(provenance: str) -> bool:
    return provenance.startswith("Shipped with Teller")


def store_rule_set(db: Writer, rule_set: RuleSet, base_rate: float | None = None) -> None:
    """`base_rate` is the one that its new rules were fitted at."""
    rule_set_id = rule_set.rule_set_id
    if find_rule_set(db, rule_set_id):
        return
    row = {
        "rule_set_id": rule_set_id,
        "provenance": rule_set.provenance,
        "definition": rule_set.model_dump_json(),
        "base_rate": base_rate,
    }
    db.append("rule_sets", [row])
    for setting in _SETTINGS:
        dnf = rule_set.dnf(setting)
        db.append(
            "rule_conditions",
            [
                {
                    "rule_set_id": rule_set_id,
                    "setting": setting,
                    "calibrated": dnf.calibrated,
                    "rule_id": rule.rule_id,
                    "label": rule.label,
                    "rule_weight": rule.weight,
                    "logic": rule.logic,
                    "sentence": dnf.sentence(rule),
                    "question": name,
                    "weight": weight,
                    "cut": (rule.cuts or {}).get(name, 0.0) if dnf.is_exact else None,
                    "rule_risk": rule.stated_risk if dnf.is_exact else None,
                    "test": rule.test if dnf.is_exact and rule_set.thresholds.trusts(rule) else None,
                    **dnf.predicates[name].model_dump(include={"strongest", "centre", "scale"}),
                }
                for rule in dnf.rules
                for name, weight in rule.conditions.items()
            ],
        )


def make_live(db: Writer, rule_set: RuleSet, reason: str, *, chosen: bool, is_rollback: bool = False) -> None:
    """Choosing the rules that are live already is recorded too, since it keeps them through an upgrade."""
    store_rule_set(db, rule_set)
    query = "select arg_max(rule_set_id, seq) from raw.promotions"
    if db.value(query) != rule_set.rule_set_id or (
        chosen and db.value(f"{query} where chosen") != rule_set.rule_set_id
    ):
        row = {"reason": reason, "chosen": chosen, "is_rollback": is_rollback}
        db.append("promotions", [row | {"rule_set_id": rule_set.rule_set_id}])
