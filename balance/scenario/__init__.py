"""Reads a scenario: text or a dict in, a validated `Scenario` out."""

from balance.model import Player, Scenario, Skipped, Target, Variant
from balance.scenario.json_schema import schema
from balance.scenario.reader import changed, load, value_at

__all__ = ["Player", "Scenario", "Skipped", "Target", "Variant", "changed", "load", "schema", "value_at"]
