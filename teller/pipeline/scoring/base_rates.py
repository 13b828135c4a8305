"""Keeping the base rate that risk is published at."""

from teller.config import Config
from teller.decision.base_rates import RiskScale, estimated_base_rate, has_moved
from teller.decision.rules import RuleSet
from teller.warehouse.base_rates import base_rate_in_force, spot_checks
from teller.warehouse.connection import transaction
from teller.warehouse.rule_sets import fitted_base_rate
from teller.workspace import Workspace


def record_risk_scale(workspace: Workspace, rule_set: RuleSet) -> RiskScale:
    return risk_scale(workspace, rule_set, records=True)


def risk_scale(workspace: Workspace, rule_set: RuleSet, *, records: bool = False) -> RiskScale:
    """The rate in force gives way to a changed setting, or to an estimate that has moved far from it."""
    config, setting = workspace.config, _setting(workspace.config)
    with transaction(workspace) as db:
        checks = spot_checks(db, db.now, config.desk.timezone)
        estimate, held = estimated_base_rate(setting, checks), base_rate_in_force(db)
        if held and held["setting"] == setting and not has_moved(held["base_rate"], estimate):
            base_rate = held["base_rate"]
        else:
            base_rate = estimate
            ruled, false = (checks.ruled, checks.false) if checks.is_enough else (0, 0)
            row = {"base_rate": base_rate, "setting": setting, "spot_checks": ruled, "ruled_false": false}
            db.append("base_rates", [row] * records)
        return RiskScale(
            base_rate,
            fitted_base_rate(db, rule_set, "evidence", config.training.base_rate),
            fitted_base_rate(db, rule_set, "triage", config.training.base_rate),
        )


def _setting(config: Config) -> float:
    """A desk that gave only `training.base_rate` has said what it wants risk to be calibrated to."""
    only_training = "base_rate" in config.training.model_fields_set - config.scoring.model_fields_set
    return config.training.base_rate if only_training else config.scoring.base_rate
