"""One game in words: who sat where, what each step did, and how it came out."""

from collections.abc import Sequence

from balance.engine.records import BLAMED, STUCK, is_unfinished
from balance.engine.replay import Replay, as_told
from balance.kit import CHANCE, EVERYONE, Step, can, count
from balance.kit.moves import in_words
from balance.model import Scenario
from balance.results.analyses import ReplaySeat
from balance.wording import listed

LONGEST_TEXT = 1000


def one_line(text: object, longest: int) -> str:
    text = "" if text is None else " ".join(str(text).split())
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def describe(scenario: Scenario, step: Step, names: Sequence[str]) -> str:
    """Empty for a step that the game passes over in silence."""
    if not (told := as_told(scenario.game, scenario.rules, step)):
        return ""
    own, step = scenario.game.describe, told
    return one_line(own(step, scenario.rules, names) if own else _plainly(scenario, step, names), LONGEST_TEXT)


def _deeds(scenario: Scenario, step: Step, names: Sequence[str]) -> list[str]:
    if step.seat == CHANCE:
        return ["Chance takes a step"]
    if step.seat == EVERYONE:
        return [f"{name} {in_words(move, names)}" for name, move in zip(names, step.action, strict=True) if move]
    if scenario.game.codes:
        return [f"{names[step.seat]} {in_words(step.action, names)}"]
    kinds = [kind for kind, actions in scenario.game.kinds.items() if can(actions, step.action)]
    action = f"action {step.action} ({', '.join(kinds)})" if kinds else f"action {step.action}"
    return [f"{names[step.seat]} {'chooses' if count(step.legal) > 1 else 'must take'} {action}"]


def plainly(scenario: Scenario, step: Step, names: Sequence[str]) -> str:
    told = as_told(scenario.game, scenario.rules, step)
    return _plainly(scenario, told, names) if told else ""


def _plainly(scenario: Scenario, step: Step, names: Sequence[str]) -> str:
    sentences = [each.rstrip(".") for each in _deeds(scenario, step, names)]
    events = scenario.rules.events(scenario.game.Event) if step.notes else []
    for event, seat, _ in step.notes:
        other = seat != step.seat and 0 <= seat < len(names)
        sentences.append(events[event].text.rstrip(".") + (f" ({names[seat]})" if other else ""))
    return ". ".join(sentences) + "."


def seating(replay: Replay) -> list[ReplaySeat]:
    seats: list[ReplaySeat] = []
    for seat, number, player in zip(replay.scenario.seat_names, replay.seating, replay.players, strict=True):
        seats.append({"seat": seat, "player": number + 1, "name": player.name, "bot": player.bot.name})
        if player.role:
            seats[-1]["role"] = player.role
    return seats


def ending(replay: Replay) -> str:
    """How the game came out, in a sentence or two."""
    scenario, names = replay.scenario, [player.name for player in replay.players]
    if is_unfinished(replay.outcome):
        why = "which never ends" if replay.outcome == STUCK else "the last that max_rounds allows"
        return f"The game is unfinished: it was stopped in round {replay.rounds:,}, {why}."
    teams = {seats: name for name, seats in scenario.teams.items()}
    sides = {side: teams.get(side) or names[side[0]] for side in scenario.sides}
    if replay.outcome >= BLAMED:
        result = f"Nobody wins, and the blame falls on {names[replay.outcome - BLAMED]}."
    elif not replay.outcome:
        result = f"Nobody wins{f', and the blame falls on {scenario.game.blame_name}' if scenario.game.blame else ''}."
    else:
        won = [
            f"{name} ({listed([names[seat] for seat in side])})" if side in teams else name
            for side, name in sides.items()
            if any(can(replay.outcome, seat) for seat in side)
        ]
        result = f"{won[0]} wins." if len(won) == 1 else f"{listed(won)} share the win."
    if not scenario.game.score:
        return result
    scores = (f"{score:,.10g} for {name}" for name, score in zip(names, replay.scores, strict=True))
    return f"{result} Final score: {', '.join(scores)}."
