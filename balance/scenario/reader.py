"""Puts a scenario together, and turns each SettingError into an error that names its line or its override."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from balance.errors import BalanceError, Notice
from balance.kit.bot import PEEKS
from balance.model import ROLE, Scenario, Variant, Written
from balance.scenario.cards.sources import with_table
from balance.scenario.cards.table import Table
from balance.scenario.changes.patches import part_of_rule, patched
from balance.scenario.changes.paths import Change, dotted, leads_to, part_of, read_change, resolve
from balance.scenario.changes.review import notice_plus, notice_repeats
from balance.scenario.changes.tunable import declared, read_tunable
from balance.scenario.changes.variants import read_axes, read_variants, sweep_points, try_tuning_values, with_each_card
from balance.scenario.context import Context, read_game
from balance.scenario.errors import IN_A_FILE, SettingError, as_written, escaped, inside, quoted, shortened
from balance.scenario.notices import collecting, notice
from balance.scenario.review import review
from balance.scenario.settings import BLOCKS, KEYS, build, checked_options, read_written, refuse_guess, rule_names
from balance.scenario.settings.lineup import as_settings
from balance.scenario.syntax import document, text
from balance.scenario.syntax.values import choose, keyed, match, spacing_hint
from balance.scenario.targets import as_setting, read_targets
from balance.scenario.track.boards import naming_rows, with_board


def load(
    source: str | os.PathLike[str] | Mapping[str, Any], overrides: Mapping[str, Any] = {}, unsaved: str | None = None
) -> Scenario:
    """Reads a scenario from a file or a dict. `overrides` maps paths to values, or to text that spells them.

    `unsaved` is read in place of the file's own text.
    """
    if not isinstance(source, str | os.PathLike | Mapping):
        raise BalanceError(
            f"A scenario is a path or a dict, not a {type(source).__name__}.", IN_A_FILE * document.is_code(source)
        )
    file = None if isinstance(source, Mapping) else os.fspath(source)
    if file and file.lower().endswith(".py"):
        fix = f"Write a YAML file beside it that says `game: {Path(file).name}`, and name that."
        raise BalanceError("This is a Python file, not a scenario.", fix, file)
    with collecting() as notices:
        try:
            if file is None:
                tree = document.from_python(source)
            else:
                tree = document.parse(text.read(Path(file)) if unsaved is None else unsaved)
        except BalanceError as error:
            raise _located(error, file, error.line) from None
        try:
            scenario = _load(tree, file, overrides)
        except SettingError as error:
            raise _located(error, file, document.line_of(tree, error.where)) from None
        review(scenario)
    worded = (escaped(_worded(each, scenario, tree, overrides)) for each in notices)
    typed = {key: _as_typed(value) for key, value in overrides.items()}
    return replace(scenario, notices=tuple(dict.fromkeys(worded)), overrides=typed)


def _as_typed(value: object) -> str:
    """Text that `--set` reads as this value."""
    data = document.from_python(value)
    return data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)


def _worded(given: Notice, scenario: Scenario, tree: object, overrides: Mapping[str, Any]) -> str:
    """A notice after the overrides that set what it is about, or else after its file and line."""
    text, where, line, _ = given
    paths = {key: resolve(scenario.game, key) for key in overrides if where}
    if behind := {key: overrides[key] for key, path in paths.items() if leads_to(path, where, scenario.written)}:
        return f"With {_said(behind)}: {text}"
    return str(BalanceError(text, "", scenario.file, line or document.line_of(tree, where)))


def changed(scenario: Scenario, changes: Mapping[str, Any]) -> Scenario:
    """The scenario with these paths set, and without its variants and sweep.

    It patches the settings as they were written, so a default that depends on another setting follows it.
    """
    context = _context(scenario)
    base = {key: value for key, value in scenario.written.items() if key not in ("variants", "sweep")}
    try:
        read = list(_changes(context, changes).values())
        written = _overridden(context, base, read)
        if any(change.path[0] in BLOCKS for change in read):
            built = _build_all(context, written)
        else:
            built = _with_targets_of(build(context, written), scenario)
        return replace(built, notices=scenario.notices, plain=scenario.plain)
    except SettingError as error:
        raise _located(error) from None


def written_after(scenario: Scenario, *steps: Mapping[str, object]) -> Written:
    """Its settings as written, with the paths of each step set in turn. Only `with_written` checks the outcome."""
    context, written = _context(scenario), scenario.written
    try:
        for changes in steps:
            written = patched(context, written, _changes(context, changes).values())
    except SettingError as error:
        raise _located(error) from None
    return written


def with_written(scenario: Scenario, written: Written) -> Scenario:
    """A scenario of the same game and file with these settings, but without variants, a sweep or targets."""
    try:
        return build(_context(scenario), written)
    except SettingError as error:
        raise _located(error) from None


def value_at(scenario: Scenario, path: str) -> Any:
    """What a path holds now, as JSON data; None for a key that a map lacks. `players` is the count."""
    try:
        first, *rest = resolve(scenario.game, path)
        if first == "players":
            if not rest:
                return len(scenario.players)
            lineup = [{PEEKS: False, ROLE: None, **as_settings(each)} for each in scenario.players]
            player = part_of(lineup, (first, rest[0]))
            return player[choose(rest[1], player, f"{player['bot']} setting") if rest[1:] else "bot"]
        if first != "rules" or not rest:
            return part_of(scenario.settings[str(first)], (first, *rest))
        rule = str(rest[0])
        if not rest[1:]:
            value = scenario.written["rules"].get(rule, scenario.rules.model_dump(mode="json", by_alias=True)[rule])
            return value.as_written(scenario.folder) if isinstance(value, Table) else value
        return part_of_rule(_context(scenario), scenario.written, tuple(rest))
    except SettingError as error:
        raise _located(error) from None


def _context(scenario: Scenario) -> Context:
    own = {player.bot.name: player.bot for player in scenario.players if not player.bot.trusted}
    return Context(scenario.game, scenario.folder, scenario.file, own)


def _located(error: BalanceError, file: str | None = None, line: int | None = None) -> BalanceError:
    return BalanceError(escaped(error.cause), escaped(error.fix), file and escaped(file), line)


def _load(tree: object, file: str | None, overrides: Mapping[str, Any]) -> Scenario:
    if not isinstance(tree, dict):
        cause = "The file is empty." if tree is None else f"A scenario is a map of settings, not {quoted(tree)}."
        raise SettingError(cause, spacing_hint(tree) or "Start with a line that names the game: game: NAME.")
    if "format" in tree and "scenario" in tree:
        raise SettingError(
            "This is a file of results, not a scenario.", "Open it with `balance report`, or `balance.load`."
        )
    # Keys that start with x- or a dot are free, to hold anchors.
    tree = {key: value for key, value in tree.items() if not str(key).startswith(("x-", ".", "$schema"))}
    folder = Path(file).parent if file else Path()
    rest = {key: value for key, value in overrides.items() if not match(key, ["game"])}
    if override := next((key for key in overrides if key not in rest), None):
        with _naming_overrides({override: overrides[override]}):
            game, name = read_game(document.from_python(overrides[override]), folder)
    else:
        key = next((key for key in tree if match(key, ["game"])), None)
        if key is None:
            keyed(tree, KEYS, "setting")  # a misspelt game is the likelier cause
        with inside("game"):
            game, name = read_game(tree.get(key), folder)
    for key in tree:
        if match(key, rule_names(game)) and not match(key, KEYS):
            raise SettingError(f"{key} is a rule.", "Put it under rules:, indented.", key)
        if not match(key, KEYS):
            refuse_guess(game, key, key)
    context = Context(game, folder, file)
    with collecting() as on_the_file:
        written = read_written(context, keyed(tree, KEYS, "setting") | {"game": name})
    changes = _changes(context, rest)
    for each in on_the_file:  # but not on a rule or player that an override changes
        if not any(leads_to(change.path[:2], each.where, written) for change in changes.values()):
            notice(each.text, *each.where)
    notice_repeats(changes.values())
    for key, change in changes.items():
        notice_plus(context, written, change, rest[key])
    try:
        return _build_all(context, _overridden(context, written, list(changes.values())))
    except SettingError as error:
        if culprits := _culprits(context, written, changes, error):
            with _naming_overrides({key: rest[key] for key in culprits}):
                raise
        raise


def _culprits(context: Context, written: Written, changes: dict[str, Change], error: SettingError) -> list[str]:
    """The overrides behind an error; none if the file has the same error by itself."""

    def fails(keys: list[str]) -> bool:
        try:
            _build_all(context, _overridden(context, written, [changes[key] for key in keys]))
        except BalanceError as other:  # such as one in a sheet that an override replaces
            return other.cause == error.cause
        return False

    if not changes or fails([]):
        return []
    return [key for key in changes if not fails([other for other in changes if other != key])] or [*changes]


@contextmanager
def _naming_overrides(overrides: Mapping[str, Any]) -> Iterator[None]:
    try:
        with inside():
            yield
    except SettingError as error:
        raise BalanceError(escaped(f"With {_said(overrides)}: {error.cause}"), error.fix) from None


def _said(overrides: Mapping[str, Any]) -> str:
    return ", ".join(shortened(f"{key}={_override_text(value)}") for key, value in overrides.items())


def _override_text(value: object) -> str:
    try:
        return value if isinstance(value, str) else as_written(document.from_python(value))
    except SettingError:
        return "…"


def _changes(context: Context, overrides: Mapping[str, Any]) -> dict[str, Change]:
    changes = {}
    for key, given in overrides.items():
        with _naming_overrides({key: given}):
            path = resolve(context.game, key)
            if path == ("game",):
                raise SettingError("The game cannot change.", "Load another scenario.")
            value = document.from_python(given)
            with inside(*path):
                if isinstance(value, str) and path[-1] not in ("title", "name"):
                    value = document.parse(value) if value.lstrip().startswith(tuple("[{\"'“‘")) else value
                changes[key] = read_change(context, path, value)
    return changes


def _overridden(context: Context, written: Written, changes: list[Change]) -> Written:
    """A number of games replaces a precision, and the reverse, unless both are given."""
    given = {change.path[0] for change in changes if change.value is not None}
    if given & {"games", "precision"}:
        written = {key: value for key, value in written.items() if key not in ("games", "precision")}
    return patched(context, written, changes)


def _build_all(context: Context, written: Written) -> Scenario:
    """The scenario with its variants, sweep, targets and settings to tune."""
    marks, written = declared(context.game), with_board(context, with_table(context, written))
    base = build(context, written)
    with naming_rows(written["rules"]):  # the rules may forbid just one lineup
        for index in range(len(base.lineups)):
            base.in_game(index)
    with inside("variants"):
        named = read_variants(context, written)
    with inside("sweep"):
        sweep = read_axes(context, written, "sweep")
        points, skipped = sweep_points(context, written, sweep)
    with inside("tune"):
        listed = read_axes(context, written, "tune")
        tune = with_each_card(context, written, listed)
        tried = try_tuning_values(context, written, tune)
    variants = (*named, *points)
    for variant in named:
        if any(variant.name == point.name for point in points):
            cause = f"A point of the sweep is also called {quoted(variant.name)}."
            raise SettingError(cause, "", "variants", variant.name)
    with inside("targets"):
        targets = read_targets(replace(base, variants=variants), written.get("targets"))
    # Every variant plays as many games as the base, so the slowest bot in any of them sets the default.
    cost = base.game.cost * max(each.cost for each in (base, *(v.scenario for v in variants)))
    games = checked_options(written, base.title, cost)["games"]
    blocks = {
        "variants": {variant.name: variant.patch for variant in named},
        "sweep": {dotted(axis.path): axis.setting for axis in sweep},
        "targets": {target.name: as_setting(target) for target in targets},
        "tune": {dotted(axis.path): axis.setting for axis in listed},
    }
    others = [*(variant.scenario for variant in variants), *tried]
    rules = _filled_rules(base, others)
    scenario = replace(
        base,
        games=games,
        sweep={dotted(axis.path): axis.values for axis in sweep},
        skipped=tuple(skipped),
        targets=targets,
        tune={dotted(axis.path): axis.values for axis in tune},
        tunable=read_tunable(context, base, marks),
        sheets=base.sheets.union(*(each.sheets for each in others)),
        settings={**base.settings, "rules": rules, "games": games, **blocks},
        written={key: blocks.get(key, value) for key, value in written.items()},
    )
    return replace(scenario, variants=tuple(_joined_to(scenario, variant) for variant in variants))


def _filled_rules(base: Scenario, others: list[Scenario]) -> dict[str, Any]:
    """The rules with defaults filled in, but for those that follow another setting in some variant.

    Filling one in would pin it, so it stays as it was written.
    """
    filled, written = base.settings["rules"], base.written["rules"]

    def follows(name: str, other: Scenario) -> bool:
        untouched = other.written["rules"].get(name, ...) == written.get(name, ...)
        reseated = isinstance(filled[name], list) and len(other.players) != len(base.players)
        return other.settings["rules"].get(name) != filled[name] and (untouched or reseated)

    tables = {name for name in written if isinstance(written[name], Table)}
    loose = {name for name in filled.keys() - tables if any(follows(name, other) for other in others)}
    return {
        name: written[name] if name in loose else value
        for name, value in filled.items()
        if name in written or name not in loose
    }


def _with_targets_of(scenario: Scenario, base: Scenario) -> Scenario:
    shared = {key: base.settings[key] for key in ("targets", "tune")}
    settings = {**scenario.settings, **shared}
    return replace(scenario, targets=base.targets, tune=base.tune, tunable=base.tunable, settings=settings)


def _joined_to(base: Scenario, variant: Variant) -> Variant:
    """The variant with what it shares with the base: the number of games, the targets and the settings to tune."""
    own = _with_targets_of(variant.scenario, base)
    written = {key: value for key, value in own.written.items() if key not in BLOCKS}
    written |= {key: base.written[key] for key in ("targets", "tune") if key in base.written}
    settings = {**own.settings, "games": base.games}
    return replace(variant, scenario=replace(own, games=base.games, settings=settings, written=written))
