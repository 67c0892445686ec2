"""Games of moves and secrets: how they load, count turns, compile and fail."""

import re
from pathlib import Path

import pytest

import balance
from balance.compiler import Packed
from balance.engine.comparison import compare
from balance.engine.match import match
from balance.engine.records import OUTCOME
from balance.errors import NeedsPython
from balance.report import html
from balance.scenario import load
from balance.testing import ScriptedGame, check_game

BAZAAR = Path(__file__).with_name("bazaar.py")
HIGH = """\
from balance import kit
class Rules(kit.Rules):
    cards: kit.Cards[kit.PlayingCard] = kit.deck(4)
class State(kit.State):
    turn: int
    points: kit.Row = kit.row("players")
    deck: kit.Pile = kit.pile(seen_by="nobody")
    hand: kit.Piles = kit.pile(per="player", seen_by="owner")
class Bet(kit.Move):
    card: kit.PlayingCard
class Fold(kit.Move):
    pass
def start(state, rules, dice):
    state.deck.fill(rules.cards)
    for hand in state.hand:
        state.deck.draw(dice, to=hand)
def mover(state, rules):
    return state.turn
def moves(state, rules, seat):
    yield Bet(state.hand[seat][0])
    yield Fold()
def apply(state, rules, seat, move, dice, log):
    if isinstance(move, Bet):
        state.points[seat] = 1 if move.card.rank > state.hand[1 - seat][0].rank else -1
    state.turn += 1
def over(state, rules):
    return state.turn == 2
def score(state, rules, seat):
    return state.points[seat]
def bold(view, moves, dice):
    return moves[0]
BOTS = [bold]
"""
CHEAT = "    return moves[view.state.hand[1 - view.seat][0].rank > view.state.hand[view.seat][0].rank]"


@pytest.fixture
def high(write):
    """Writes the game above with some changes, and gives a scenario of it."""

    def high(*changes, **settings):
        text = HIGH
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return {"game": str(write("high.py", text)), "games": 24, "analyses": [], **settings}

    return high


def line_of(text):
    return next(n for n, line in enumerate(Path("high.py").read_text().splitlines(), 1) if text in line)


def test_every_part_of_the_kit_compiles_and_agrees_with_python():
    players = ["planner", {"bot": "random", "mistakes": 0.5}, {"bot": "planner", "wants": "lamp", "peeks": True}]
    scenario = load({"game": str(BAZAAR), "players": players})
    assert compare([(scenario, 12, 0)]) == []
    compiled = match(scenario, "compiled").records(0, 2, 8)
    assert compiled.tolist() == match(scenario, "interpreted").records(0, 2, 8).tolist()
    assert compiled[-1].any()  # which counts what `start` noted


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_so_it_does_with_bots_that_search():
    check_game(
        BAZAAR, games=4, players=[{"bot": "mcts", "simulations": 6}, {"bot": "lookahead", "rollouts": 4}, "planner"]
    )


@pytest.mark.parametrize(
    ("old", "new", "at", "cause"),
    [
        ("    return moves[0]", CHEAT, "1 - view.seat", "the bot bold read what its seat cannot see"),
        ("    return moves[0]", "    return moves[len(list(view.state.deck))]", "list(view", "cannot see"),
        ("    return moves[0]", "    return moves[0].card", "def bold", r"one of the legal moves: Bet\(\d\), Fold\(\)"),
        ("    return moves[0]", "    return moves[1].card", "moves[1]", r"'card', which Fold\(\) does not have"),
        ("    return moves[0]", "    return moves[view.memory[0]]", "memory", "kit.memory"),
        (
            "    return moves[0]",
            "    view.state.hand[view.seat].shuffle(); view.state.deck.show()",
            "show()",
            "change the state",
        ),
        ("    yield Fold()", "    yield 3", "def moves", "returned 3. It must"),
        ("    yield Fold()", "    yield Bet(3)", "def moves", "gave a move the card 3. It must be a card"),
        ("    yield Fold()", "    while True:\n        yield Fold()", "def moves", "more than 10,000 moves"),
        ("to=hand)", "to=state.hand)", "to=state.hand", "gave a list of piles where one pile is wanted"),
        (", to=hand)", ")", "draw(", "Add to="),
        ("    state.turn += 1", "    state.deck = []", "deck = []", "assigned to a pile"),
        ("    state.turn += 1", "    move.card.rank = 1", "rank = 1", "Cards never change"),
        ("    yield Fold()", "    yield Fold", "def moves", "returned Fold. It must"),
        ("    yield Bet(state.hand[seat][0])\n    yield Fold()", "    return []", "def moves", "no move(.|\n)*seat=0"),
        ('per="player", seen_by="owner"', "", "hand: kit", "annotated as Piles"),
        ("    turn: int", "    turn: int\n    led: kit.PlayingCard", "led:", "Keep a card in a pile"),
        ("to=hand)", "hand)\n        state.deck.give('5', hand)", "give(", "There is no card '5'"),
        ("rank > state", "rnak > state", "rnak", "Did you mean 'rank'"),
        ("    return state.turn\n", "    return kit.EVERYONE\n", "def mover", "apply_together"),
        ('seen_by="nobody"', 'seen_by="noone"', "noone", "Choose from: everyone"),
        ('per="player", ', "", "hand: kit", 'Add per="player"'),
        ("    card: kit.PlayingCard", "    card: str", "class Bet", "cannot have the field 'card'"),
        ("    pass", '    text = "folds {crad}"', "class Fold", "names {crad}"),
        ("def moves(", "def mvoes(", "def mvoes(", "no 'moves'. Did you mean"),
        ("BOTS =", "KINDS = {'bet': 1}\nBOTS =", "KINDS", "each class of them is a kind"),
    ],
)
def test_a_fault_is_named_with_its_line(high, refusal, old, new, at, cause):
    error = refusal(balance.run, high(old, new), interpret=True)
    assert re.search(cause, str(error)), str(error)
    assert (error.file, error.line) == ("high.py", line_of(at))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (["    card: kit.PlayingCard", "    card: kit.Card"], "Make the field a PlayingCard"),
        (["    cards: kit.Cards[kit.PlayingCard] = kit.deck(4)", "    pass", "kit.PlayingCard", "int"], "no cards"),
        (["    turn: int", "    turn: int\n    board: kit.Grid = kit.grid(300, 300)"], "Keep it to 65,536"),
    ],
)
def test_a_fault_of_the_whole_game_is_named(high, refusal, changes, cause):
    assert cause in str(refusal(balance.run, high(*changes), interpret=True))


def test_compiled_play_holds_a_bot_to_what_it_sees_unless_it_peeks(high, refusal):
    scenario = high("    return moves[0]", CHEAT)
    assert refusal(balance.run, scenario).line == line_of("1 - view.seat")
    results = balance.run(scenario | {"games": 2000, "players": [{"peeks": "yes", "name": "Eve"}, "random"]}).to_dict()
    assert results["players"][0]["win_rate"]["value"] == pytest.approx(0.625, abs=0.04)
    assert "Eve sees every secret" in html(results) and "saw the whole state" not in html(results)


def test_the_redeal_test_finds_moves_that_give_a_secret_away(high, refusal):
    leaky = high("    yield Fold()", "    if state.hand[1 - seat][0].rank > 2:\n        yield Fold()")
    assert "give a secret away: whether Fold() is legal" in str(refusal(check_game, leaky["game"], games=20))


def test_the_redeal_test_finds_a_bot_that_reads_a_secret_by_another_way(high, refusal, monkeypatch):
    monkeypatch.setattr("balance.engine.code.needs_sight", lambda function, game: False)
    leaky = high("    return moves[0]", f"{CHEAT}  # unguarded")
    assert "the bot bold uses a secret" in str(refusal(check_game, leaky["game"], games=20, players=["bold"] * 2))


def test_bots_that_would_cheat_refuse_to_play(high, refusal):
    assert "optimal cannot play: this game has secrets" in str(refusal(load, high(players=["optimal", "bold"])))
    assert "no best response" in str(refusal(balance.solve, high(), best_response=True, interpret=True))
    hidden = "    turn: int", "    turn: int\n    code: int = kit.secret()"
    assert "nothing says what 'code' could be" in str(refusal(load, high(*hidden, players=["mcts", "bold"])))
    assert load(high(*hidden, players=[{"bot": "mcts", "peeks": True}, "bold"])).players[0].peeks


def test_a_list_of_cards_is_spelt_as_the_sheet_spells_it(refusal):
    def wants(given):
        return load({"game": str(BAZAAR), "players": [{"wants": given}] * 3}).settings["players"][0]["wants"]

    assert wants("jar, LAMP") == ["Jar", "Lamp"]
    assert "Did you mean 'Lamp'" in str(refusal(wants, ["Lampp"]))


@pytest.mark.parametrize(
    "test",
    ['move.card.name == "44"', 'move.card in ("1", "44")', '"44" in [each.name for each in state.deck]', "card in ODD"],
)
def test_text_that_is_on_no_card_gets_a_notice(high, test):
    body = f"    card = move.card\n    state.turn += {test}"
    [notice] = load(high("    state.turn += 1", body, "BOTS", "ODD = '3', '44'\nBOTS")).notices
    assert f"high.py, line {line_of(test)}: No card has the text '44'" in notice


def test_text_that_play_makes_or_that_a_variant_removes_gets_none(high):
    body = '    mood = "glad" if move else "sad"\n    state.turn += mood == "glad" or move.card == "4"'
    assert not load(high("    state.turn += 1", body, variants={"fewer": {"rules.cards.4": None}})).notices
    [notice] = load(high("def bold(view, moves, dice)", 'def bold(view, moves, dice, wants=("4", "44"))')).notices
    assert "'44'" in notice


def test_a_bot_that_counts_on_a_class_of_moves_costs_only_the_worth_of_each(high):
    choosy = "    return max(move for move in moves if isinstance(move, Fold))"
    scenario = high("    return moves[0]", choosy, "yield Fold()", "yield from (Fold(), Bet(state.hand[seat][0]))")
    results = balance.run(scenario | {"analyses": ["actions"]}, interpret=True).to_dict()
    assert (results["games"], results["left_out"]) == (24, {"actions": "bot"})


def test_a_redeal_that_turns_down_the_truth_is_named(high, refusal):
    never = "def redeal(state, rules, seat, dice):\n    return False\nBOTS"
    error = refusal(balance.run, high("BOTS", never, players=["mcts", "bold"]), interpret=True)
    assert "redeal turned down the real state" in error.cause


def test_a_script_names_cards_and_moves(high):
    game = ScriptedGame(high()["game"], dice=["3", "2"])
    assert (list(map(repr, game.legal)), game.ask()) == (["Bet(3)", "Fold()"], game.legal[0])
    assert game.step("Bet(3)").action.card.rank == 3
    game.step(game.legal[1])
    assert (game.winners, game.scores, game.state.deck) == ([0], [1, 0], ["1", "4"])


def test_a_list_of_moves_that_differs_only_in_its_middle_is_noticed(high, monkeypatch):
    monkeypatch.setattr("balance.compiler.functions.check_unchanging", lambda *_: None)
    runs = "def runs():\n    run = [0]\n    for _ in range(3):\n        run.append(1)\n        yield run\ndef moves("
    each = "    for run in runs():\n        for _ in run:\n            yield Fold()"
    scenario = load(high("def moves(", runs, "    yield Fold()", each, players=["random"] * 2))
    with pytest.raises(NeedsPython, match="gave other moves"):
        compare([(scenario, 10, 0)])


@pytest.mark.parametrize(
    ("helper", "use"),
    [
        ("    yield [1]", "    for run in some(state):\n        state.turn += len(run)"),
        ("    yield state.turn\n    yield state.turn", "    for turn in some(state):\n        state.turn = turn + 1"),
        ("    yield 1", "    kept = some(0)\n    state.turn += sum(kept) + sum(kept)"),
    ],
)
def test_a_helper_that_yields_is_left_to_python_where_laziness_could_show(high, helper, use):
    scenario = load(high("def apply(", f"def some(state):\n{helper}\ndef apply(", "    state.turn += 1", use))
    with pytest.raises(NeedsPython, match="yield"):
        compare([(scenario, 10, 0)])


TURNS = """
from balance import kit
class State(kit.State):
    step: int
class Go(kit.Move):
    far: int
def start(state, rules, dice):
    pass
def mover(state, rules):
    return (kit.CHANCE, 0, kit.CHANCE, 0, 1, 1)[state.step % 6]
def moves(state, rules, seat):
    return [Go(1), Go(2)]
def apply(state, rules, seat, move, dice, log):
    state.step += dice.roll(2) > 0
def turn_over(state, rules, seat):
    return state.step % 6 in (0, 4)
def over(state, rules):
    return state.step == 12
def winners(state, rules):
    return 1
"""


@pytest.mark.parametrize("command", [balance.run, balance.solve])
def test_a_turn_of_several_steps_counts_once(write, command):
    results = command({"game": str(write("turns.py", TURNS)), "games": 10, "analyses": []}, interpret=True).to_dict()
    assert (results["rounds"]["median"], results["turns"]["median"], results["turns"]["p95"]) == (2, 4, 4)
    assert results["turns"]["mean"]["value"] == pytest.approx(4)


def test_each_move_of_a_turn_is_a_decision(write):
    results = balance.run({"game": str(write("turns.py", TURNS)), "games": 10}, interpret=True).to_dict()
    assert [results["flow"]["choices"][name]["value"] for name in ("per_player", "share_of_turns")] == [4, 1]


def test_perfect_play_of_a_game_of_moves():
    scenario = {"game": str(Path(__file__).parents[2] / "scenarios/grids/hex.py"), "rules": {"size": 2}, "analyses": []}
    scenario |= {"players": ["optimal", "random"], "seating": "fixed", "games": 20}
    for command in balance.solve, balance.run:
        assert command(scenario, interpret=True).to_dict()["seats"][0]["win_rate"]["value"] == pytest.approx(1)


OLD_NAMES = """
class Plan:
    def after(self, action):
        return action
PLAN = Plan()
def moves(state):
    return [1, 2]
redeal = turn_overs = apply_together = 3
def own(view, legal, dice, peeks=2):
    return PLAN.after(peeks if isinstance(view.state, State) else 1)
BOTS = [own]
"""


def test_a_released_game_keeps_the_names_that_are_new(write, tiny):
    text = tiny.replace("def start(state, rules, dice)", "def start(state, rules, dice, log=5)")
    scenario = {"game": str(write("old.py", text + OLD_NAMES)), "players": ["own", {"peeks": 1}], "games": 4}
    results = balance.run(scenario | {"analyses": []}, interpret=True).to_dict()
    assert [each["win_rate"]["value"] for each in results["players"]] == [1, 0]
    assert not any("peeks" in bot for bot in results["bots"])


def test_a_bot_can_try_an_action_in_a_game_that_has_only_legal(write, tiny):
    bot = "def own(v, legal, dice):\n    return max(kit.each(legal), key=lambda a: v.after(a, dice).points[v.seat])\n"
    scenario = load({"game": str(write("old.py", f"{tiny}{bot}BOTS = [own]")), "players": ["own", "random"]})
    assert compare([(scenario, 4, 0)]) == []
    assert set(match(scenario, "compiled").records(0, 2, 50)[OUTCOME].tolist()) == {1, 3}


def test_a_tournament_enters_mcts_only_in_a_game_of_moves_or_secrets(high, write, tiny):
    from balance.analysis.tournament import TournamentPlan

    assert TournamentPlan(load(high())).entrants == ["bold", "random", "lookahead", "mcts"]
    assert TournamentPlan(load({"game": str(write("old.py", tiny))}), all_bots=True).entrants == ["random", "lookahead"]


def test_no_table_of_cards_needs_code_of_its_own(high):
    def compiled_for(cards):
        scenario = load(high(rules={"cards": cards}))
        return Packed.state(scenario.game.blank_state(scenario.rules)).type, Packed.rules(scenario.rules).type

    tables = ([{"name": f"Card {n}", "rank": n, "suit": 0} for n in range(size)] for size in (3, 1000))
    assert len(set(map(compiled_for, tables))) == 1
