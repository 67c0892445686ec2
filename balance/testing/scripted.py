"""One game, played move by move on dice that a test chooses."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, cast

import numpy as np

from balance.engine.code import entry, game_code, parameters_of
from balance.engine.step import step, view_of
from balance.errors import BalanceError
from balance.kit import CHANCE, Dice, Log, Move, Note, State, Step, bit, each
from balance.kit.bot import Parameter
from balance.kit.cells import cards_of
from balance.kit.events import EventInfo
from balance.kit.moves import NO_MOVE
from balance.kit.primitives import frozen
from balance.model import Scenario
from balance.scenario import changed, load
from balance.testing.dice import Script, ScriptedDice
from balance.testing.position import EventCounts, Position, snapshot
from balance.usercode import faults
from balance.usercode.checking import check_rules
from balance.usercode.frames import at_users_line


class ScriptedGame:
    """A game of a Python file or a built-in game, as plain Python, which moves only when `step` is called.

    `rules` and `players` are as in a scenario, and `dice` is for the game's `start`. Seats count from 0.
    """

    def __init__(
        self,
        game: str | os.PathLike[str],
        *,
        rules: Mapping[str, Any] | None = None,
        players: int | Sequence[Any] | None = None,
        dice: Script = (),
    ) -> None:
        lineup = {} if players is None else {"players": players}
        self._scenario = load({"game": game, "rules": rules, "seating": "fixed", **lineup})
        self._game, self._reseated = self._scenario.game, dict[object, Scenario]()
        self.rules: Any = self._scenario.rules
        self.round = 1
        self.steps: list[Step] = []
        if not self._game.trusted:
            check_rules(self._game, self.rules)
        self._events: list[EventInfo] = self.rules.events(self._game.Event)
        self._state = self._game.blank_state(self.rules)
        self._set_up = _Notes(self._events)
        with self._rolling(dice, round_=0) as rolled:
            self._game.start(self._state, self.rules, rolled, cast(Log, self._set_up))

    @property
    def state(self) -> Any:
        """The game's own state. Change its fields to set up a position, or assign one such as a step's `before`."""
        return Position(self._state)

    @state.setter
    def state(self, other: State | Position) -> None:
        other = other._state if isinstance(other, Position) else other
        if type(other) is not type(self._state) or other._shape.tolist() != self._state._shape.tolist():
            raise BalanceError("This is not a state of the same game, with rows of the same lengths.")
        self._state._cells[:] = other._cells

    @property
    def over(self) -> bool:
        with self._explaining():
            return bool(self._game.over(frozen(self._state), self.rules))

    @property
    def mover(self) -> int | None:
        """The seat to move, or CHANCE, or None once the game is over."""
        with self._explaining():
            return None if self.over else self._game.mover(frozen(self._state), self.rules)

    @property
    def legal(self) -> list[Any]:
        """The mover's legal actions, lowest first, or its moves. There are none if no seat is to move."""
        if (seat := self.mover) is None or seat == CHANCE:
            return []
        with self._explaining():
            return list(self._game.choices(frozen(self._state), self.rules, seat))

    @property
    def winners(self) -> list[int]:
        """The seats that have won, once the game is over."""
        if not self.over:
            raise BalanceError("The game is not over, so it has no winners yet.")
        with self._explaining():
            return list(each(self._game.winners(frozen(self._state), self.rules)))

    @property
    def scores(self) -> list[float]:
        """By seat."""
        if not self._game.score:
            raise BalanceError("The game has no 'score'.")
        with self._explaining():
            return [self._game.score(frozen(self._state), self.rules, seat) for seat in range(self.rules.players)]

    @property
    def events(self) -> Counter[str]:
        """How often each event has been noted so far, by its name in the results."""
        notes = [*self._set_up.notes, *(note for taken in self.steps for note in taken.notes)]
        noted = (self._events[note.event] for note in notes)
        counts = EventCounts(event.name for event in noted if event.counted)
        counts.names = [event.name for event in self._events if event.counted]
        return counts

    def step(self, action: object = None, dice: Script = ()) -> Step:
        """Takes a step. The action can be left out where there is no choice. If it fails, nothing changes.

        A move can be given as it prints: "Play(Spy, 1)". In a simultaneous step, each seat takes one in turn.
        """
        if (seat := self.mover) is None:
            raise BalanceError("The game is over, so there is no step to take.", f"The state is {self._state!r}.")
        legal = self.legal
        action = self._checked(action, seat, legal or [Move() if self._game.codes else 0])
        before, after, log = _copy(self._state), _copy(self._state), _Notes(self._events)
        with self._rolling(dice, self.round) as rolled:
            step(game_code(self._game), after, self.rules, seat, self._code(action), rolled, log)
            seen = frozen(after)
            next_round = self._game.round_over(seen, self.rules, seat) and not self._game.over(seen, self.rules)
        listed = legal if self._game.codes else _as_set(legal)
        self.steps.append(Step(self.round, seat, listed, action, snapshot(before), snapshot(after), log.notes))
        self.state, self.round = after, self.round + bool(next_round)
        return self.steps[-1]

    def ask(
        self, bot: str | None = None, *, legal: Iterable[Any] | None = None, dice: Script = (), **parameters: Parameter
    ) -> Any:
        """The action that a bot, by default the mover's own, would take now. `legal` offers it only some actions."""
        if (seat := self.mover) is None or seat == CHANCE:
            raise BalanceError("No seat is to move, so there is no bot to ask.", f"The state is {self._state!r}.")
        if callable(bot):
            raise BalanceError("A bot is asked for by its name.", f'Give "{bot.__name__}", in quotes.')
        every = self.legal
        given = every if legal is None else [self._checked(action, seat, every) for action in legal]
        offered = [action for action in every if action in given]
        if not offered:
            raise BalanceError("legal is empty.", "Offer the bot at least one action.")
        scenario = self._with_player(seat, {"bot": bot, **parameters} if bot else parameters)
        player = scenario.players[seat]
        if len(offered) == 1 and not player.bot.branch_free:  # play would not ask it
            return offered[0]
        view, codes = view_of(self._state, self.rules, seat), self._game.codes
        options = np.array(list(map(self._code, offered))).data if codes else _as_set(offered)
        with self._rolling(dice, self.round, scenario) as rolled:
            answer = entry(player.bot, self._game)(
                tuple(parameters_of(player, scenario).values()), view, options, rolled
            )
        return codes.decode(answer, cards_of(self._state)) if codes else answer

    def _code(self, action: Any) -> int:
        codes = self._game.codes
        return int(action) if not codes else codes.encode(action, cards_of(self._state)) if action else NO_MOVE

    def _checked(self, action: object, seat: int, legal: list[Any]) -> Any:
        if action is None and len(legal) == 1:
            return legal[0]
        for each_one in legal:
            if action == each_one or (isinstance(each_one, Move) and action == repr(each_one)):
                return each_one
        who = "CHANCE" if seat == CHANCE else f"seat {seat}"
        cause = f"There is a choice for {who}." if action is None else f"Action {action!r} is not legal for {who}."
        raise BalanceError(cause, f"Give one of {legal}. The state is {self._state!r}.")

    def _with_player(self, seat: int, settings: Mapping[str, object]) -> Scenario:
        key = seat, repr(settings)
        if settings and key not in self._reseated:
            self._reseated[key] = changed(self._scenario, {f"players.{seat + 1}": settings})
        return self._reseated.get(key, self._scenario)

    @contextmanager
    def _rolling(self, script: Script, round_: int, scenario: Scenario | None = None) -> Iterator[Dice]:
        dice = ScriptedDice(script, round_)
        with self._explaining(scenario):
            yield cast(Dice, dice)
        dice.check_all_used()

    @contextmanager
    def _explaining(self, scenario: Scenario | None = None) -> Iterator[None]:
        """Words a fault in users' code as a run would, and points an error in the dice at the line that drew them."""
        try:
            yield
        except BalanceError as error:
            raise at_users_line(error, "") from None
        except Exception as error:
            when = f"In round {self.round}"
            raise faults.explained(scenario or self._scenario, None, error, when=when) or error from None


class _Notes:
    """A `Log` that keeps each note whole."""

    def __init__(self, events: Sequence[EventInfo]) -> None:
        self.events, self.notes = events, list[Note]()

    def note(self, event: int, seat: int = -1, value: int = 0, when: bool = True) -> None:
        if not 0 <= event < len(self.events):
            raise IndexError(event)
        if when:
            self.notes.append(Note(int(event), seat, value))

    def only_counts(self) -> tuple[()]:
        return ()


def _copy(state: State) -> State:
    return type(state)(state._shape, state._cells.copy())


def _as_set(actions: Iterable[int]) -> int:
    return sum(map(bit, actions))
