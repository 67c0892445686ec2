"""Space Race in words and pictures, for replays."""

from collections.abc import Sequence

from balance.games.space_race.rules import Rules
from balance.games.space_race.state import ABSTAIN, LOST, Event, State
from balance.kit import CHANCE, Picture, Piece, Space, Step


def describe(step: Step[State], rules: Rules, names: Sequence[str]) -> str:
    if step.seat == CHANCE:
        return f"{names[step.before.skipper]} is Skipper and rolls {_faces(step.after)}."
    name, noted = names[step.seat], {note.event: note.value for note in step.notes}
    if step.action == ABSTAIN:
        return f"{name} finds the table empty and passes." if Event.pass_ in noted else f"{name} abstains."
    face, origin = step.before.table[step.action], step.before.space[step.seat]
    if origin == LOST:
        return f"{name}, already lost, discards the {face}."
    space = step.after.space[step.seat]
    if Event.slingshot not in noted:
        return f"{name} takes the {face} and {_ending(rules, origin + face, space)}."
    roll = noted[Event.slingshot]
    arrival = "bounces back to" if origin + face > rules.mars else "lands on"
    return (
        f"{name} takes the {face} and {arrival} Venus. "
        f"The slingshot die shows {roll}: {name} {_ending(rules, rules.venus + roll, space)}."
    )


def action_name(state: State, rules: Rules, seat: int, action: int) -> str:
    return "abstain" if action == ABSTAIN else f"take the {state.table[action]}"


def _ending(rules: Rules, reach: int, space: int) -> str:
    if reach <= rules.mars:
        return "lands on Mars" if space == rules.mars else f"flies to space {space}"
    return {
        "lose": "overshoots Mars and is lost",
        "stay": f"would overshoot Mars, so stays on space {space}",
        "bounce": f"bounces off Mars to space {space}",
        "win": "reaches Mars",
    }[rules.overshoot]


def _faces(state: State) -> str:
    return ", ".join(str(face) for face in state.table if face)


def picture(state: State, rules: Rules) -> Picture:
    named = {0: "Earth", **rules.landmarks()}
    return Picture(
        [Space(str(space), named.get(space, "")) for space in range(rules.mars + 1)],
        [
            Piece(seat, None, status="lost") if space == LOST else Piece(seat, space)
            for seat, space in enumerate(state.space)
        ],
        f"On the table: {_faces(state) or 'no dice'}",
    )
