"""The language as people write it: everyday words, boards kept as lists, YAML's traps, and hints."""

import pytest

from balance.errors import BalanceError
from tests.games.track.race import TRACK, effects

NAMED = """counters: {coins: 0, lives: 3, gold stars: 0, tokens: 0, steps: 0}
marks: {red: [4, 8]}
decks: {chance: [miss 1]}
"""


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("back to start", "back to start"),
        ("Go back to the start!", "back to start"),
        ("start again", "back to start"),
        ("go to finish", "go to finish"),
        ("back to 2", "go to 2"),
        ("slide down to 2", "go to 2"),
        ("ladder to 20", "go to 20"),
        ("forward to square 8", "go to 8"),
        ("3 forward", "forward 3"),
        ("move 2 spaces back", "back 2"),
        ("wait 2 turns", "miss 2"),
        ("lose 1 turn", "miss 1"),
        ("miss a round", "miss 1"),
        ("miss coins turns", "miss coins"),
        ("have another go", "roll again"),
        ("go to jail", "go to Jail"),
        ("forward 2 and roll again", "forward 2, then roll again"),
        ("back 3 then miss a turn", "back 3, then miss 1"),
        ("gain 1 coin, forward 2, and then miss a turn.", "gain 1 coin, then forward 2, then miss 1"),
        ("stuck until 5 or 6", "stuck until 5 or 6"),
        ("stuck until even and gain a coin", "stuck until even, then gain 1 coin"),
        ("stuck until roll > 2 and coins is 0", "stuck until roll > 2 and coins is 0"),
        ("lose a life", "lose 1 life"),
        ("take 2 coins", "gain 2 coins"),
        ("add roll to coins", "gain roll coins"),
        ("take a chance card", "draw chance"),
        ("back seven", "back 7"),
        ("forward tokens", "forward tokens"),
        ("forward 1 + steps", "forward 1 + steps"),
        ("forward 2 steps", "forward 2"),
        ("forward 23 mod roll", "forward 23 mod roll"),
        ("go to square +2", "go to 2"),
        ("go to square two", "go to 2"),
        ("go to space d4", "go to d4"),
        ("go to square * 2", "go to square * 2"),
        ("stuck until +2", "stuck until 2"),
        ("{if: even, do: 12}", "if even: go to 12"),
        ("lose all coins", "set coins to 0"),
        ("pay 2 coins", "lose 2 coins"),
        ("gain coins coins", "gain coins coins"),
        ("gain two Gold Stars", "gain 2 gold stars"),
        ("lose 2 squares", "back 2"),
        ("go to the next red square", "go to next red"),
        ("go to second next red", "go to 2nd next red"),
        ("go back to the next red", "go to previous red"),
        ("draw a chance card", "draw chance"),
        ("{draw: chance}", "draw chance"),
        ("swap places with the leader", "swap with leader"),
        ("forward 2!", "forward 2"),
        ("forward d6!", "forward d6!"),
        ("forward d6 !", "forward d6"),
        ("forward 1-6", "forward d6"),
        ("forward 5-2", "forward 3"),
    ],
)
def test_words(typed, text, meant):
    assert effects(typed(f"{NAMED}squares:\n  10: {{name: Jail, do: nothing}}\n  5: {text}").rules)[5] == meant


@pytest.mark.parametrize(
    ("rules", "plainly"),
    [
        ("overshoot: exact", "overshoot: stay"),
        ("overshoot: Bounce back", "overshoot: bounce"),
        ("occupied: capture", "occupied: send home"),
        ("rolls: {6: roll again}", "rolls: [{if: roll is 6, do: roll again}]"),
        ("dice: 2d6\nrolls: {7: miss 1}", "dice: 2d6\nrolls: [{if: roll is 7, do: miss 1}]"),
        ("rolls:\n  - 6: roll again", "rolls: {6: roll again}"),
        ("snakes: {16: 6}", "squares: {16: 6}"),
        ("chutes: [[16, 6], [9, 2]]", "squares: {9: 2, 16: 6}"),
        ("ladders: [{from: 4, to: 14}]", "squares: {4: 14}"),
        ("ladders:\n  - 4: 14\n  - 7 to 9", "squares: {4: 14, 7: 9}"),
        ("snakes: {16:6,19:3, 12: 2}", "squares: {12: 2, 16: 6, 19: 3}"),
        ("squares: {16:6}", "squares: {16: 6}"),
        ("dice: 1-6", "dice: d6"),
        ("dice: 1 or 2", "dice: [1, 2]"),
        ("dice: best of 2d6", "dice: 2d6kh1"),
        ("dice: 2d6 keep highest", "dice: 2d6kh"),
        ("dice: 4d6 drop lowest", "dice: 4d6kh3"),
        ("dice: worst of 2d6", "dice: 2d6kl1"),
        ("dice: d%", "dice: d100"),
        ("dice: dF+2", "dice: d[-1,0,1]+2"),
        ("dice: coin", "dice: d[0, 1]"),
        ("dice: [d6, d4]", "dice: d6+d4"),
        ("dice: [[1, 2, 3], [1, 2, 3]]", "dice: d3+d3"),
        ("dice: {1: 75%, 2: 25%}", "dice: {1: 3, 2: 1}"),
        ('enter: ">= 5"', "enter: roll at least 5"),
        ("enter: [5, 6]", "enter: 5 or 6"),
    ],
)
def test_rules_that_mean_the_same(typed, rules, plainly):
    def tables(each):
        return each.code, each.terms, each.pools, each.numbers, each.effect_at, each.overshoot, each.clash

    assert tables(typed(rules).rules) == tables(typed(plainly).rules) != tables(typed("dice: d7").rules)


@pytest.mark.parametrize(
    ("rules", "line", "words"),
    [
        # YAML's traps
        ("seat_dice: {2: 2d[0,1,1]}", 4, "quotes"),
        ("enter: >= 5", 4, "in quotes"),
        ("marks: {red: 1, 4, 7}", 4, "in quotes"),
        ("squares: {5: {if: roll is 1, 2, do: out}}", 4, "in quotes"),
        ("snakes:\n  16:6\n  19:3", 4, "a space after each colon"),
        ("decks: {a: [3]}", 4, "A bare 3 is ambiguous"),
        ("decks: {a: {+3: 2}}", 4, "Write 'forward 3'"),
        ("counters: {a: {at: {1: 3}}}", 4, "A bare 3"),
        ("passing: {4: 3}", 4, "A bare 3"),
        ("squares: {4: {if: even, do: out, else: 3}}", 4, "A bare 3"),
        # Directions
        ("snakes:\n  16: 6\n  4: 14", 6, "Snakes lead down, but this one leads from 4 to 14"),
        ("ladders: [[14, 4]]", 4, "Ladders lead up"),
        ("squares: {16: miss 1}\nsnakes: {16: 6}", 5, "listed twice"),
        ("ladders: {4: 24}", 4, "off the board"),
        # Names
        ("squares:\n  5: gain 2 gems", 5, "no counter 'gems'. Add it under rules, as in counters: {gems: 0}"),
        ("counters: {coins: 0}\nsquares:\n  5: lose 2 cions", 6, "Did you mean 'coins'?"),
        ("counters: {coins: 0}\nsquares:\n  5: lose coins", 6, "does not say how many"),
        ("squares:\n  5: forward gems", 5, "no counter 'gems'"),
        ("squares:\n  5: go to next red", 5, "no mark 'red'"),
        ("squares:\n  5: {if: on red, do: out}", 5, "no mark 'red'"),
        ("squares:\n  5: draw chance", 5, "no deck 'chance'"),
        ("squares:\n  5: go to jail", 5, "No square is called 'jail'"),
        ("squares:\n  3, 9: {name: Inn, do: miss 1}\n  5: go to inn", 6, "Write 'go to next Inn'"),
        ("squares:\n  5: {who: laeder, do: out}", 5, "Did you mean 'leader'?"),
        ("squares:\n  5: {who: seat 3, do: out}", 5, "the last seat is 2"),
        ("counters:\n  turn: 0", 5, "cannot be called 'turn'"),
        ("counters:\n  rank: 0", 5, "cannot be called 'rank'"),
        ("counters: {money: 1500}", 4, "runs from 0 to 1,000"),
        ("counters: {a: {max: 5, at: {9: win}}}", 4, "never reaches 9"),
        ("counters: {a: {shared: true}}\nwinner: most a", 5, "is shared"),
        ("teams: [[1], [1, 2]]", 4, "Seat 1 is listed twice"),
        ("teams: [1, 2]", 4, "brackets of its own"),
        ("home: 3", 4, "above the start"),
        # Conditions
        ("enter: 7", 4, "'7' can never hold. Here roll runs from 1 to 6"),
        ("rolls:\n  - {if: doubles, do: out}", 5, "doubles take two dice"),
        ("dice: 2d6\nrolls:\n  - {if: doubles and odd, do: out}", 6, "can never hold"),
        ("counters: {a: 0}\nsquares:\n  5: {if: a > 5 and a < 3, do: out}", 6, "can never hold"),
        ("counters: {a: {max: 3}}\nsquares:\n  5: {if: a is 4, do: out}", 6, "a runs from 0 to 3"),
        ("counters: {a: 0}\nsquares:\n  5: {if: a, do: out}", 6, "compares nothing"),
        ("squares:\n  5: {if: roll / 2 > 1, do: out}", 5, "divides"),
        ("squares:\n  5: {if: __import__('os'), do: out}", 5, "no counter '__import__'"),
        (f"enter: {'1 + ' * 60}1 > 0", 4, "longer than 200 characters"),
        (f"enter: {'(' * 11}6{')' * 11}", 4, "more than 10 deep"),
        ("enter: roll * roll * roll * roll > 1", 4, "could grow too large"),
        ("dice: 15d6+15d4", 4, "more than 20 dice"),
        ("dice: d1!", 4, "stop exploding"),
        ("dice: 2d6kh3", 4, "keeps 3 of 2"),
        ("dice: [d6, 1]", 4, "both dice and faces"),
        ("rolls:\n  - {if: 6, do: out, else: miss 1}", 5, "has no else"),
        ("squares:\n  5: {do: out, else: miss 1}", 5, "else needs an if"),
        ("squares:\n  5: {who: next, do: [miss 1, roll again]}", 5, "only for the player whose turn it is"),
        # For ever
        ("decks:\n  a: [draw b]\n  b: [[miss 1, draw a]]", 5, "never ends"),
        ("counters:\n  a: {at: {1: [set a to 0, gain 1 a]}}", 5, "for ever"),
        ("counters:\n  a: {at: {1: [gain 1 b, lose 1 a]}}\n  b: {at: {1: [lose 1 b, gain 1 a]}}", 5, "for ever"),
        ("decks: {a: [back 2]}\nsquares:\n  3: 5\n  5: draw a", 6, "can loop with no way out"),
        ("laps: endless\nlast_round: 5\nsquares:\n  3, 13: forward 10", 7, "can loop with no way out"),
        ("laps: endless", 4, "Nothing ends the game"),
        # Passing
        ("passing:\n  4: forward 1", 5, "moves a piece"),
        ("decks: {a: [swap with next]}\npassing:\n  4: draw a", 6, "through a card"),
        ("counters: {a: {at: {3: back 1}}}\npassing:\n  4: gain 1 a", 6, "a counter's at"),
        # Rings
        ("laps: 2\nsquares:\n  20: miss 1", 6, "a ring of 0 to 19"),
        ("laps: 2\nsquares:\n  5: go to 20", 6, "A lap has squares 0 to 19"),
        # A hint never changes the rule
        ("pieces: 4", 4, "one piece a player. For several, run `balance new game`"),
        ("hand: 3", 4, "`balance new cards`"),
        ("lives: 3", 4, "Make it a counter"),
        ("squares:\n  5: keep this card", 5, "no cards in hand"),
        ("squares:\n  5: bakc to 2", 5, "Did you mean 'go to 2'?"),
        ("squares:\n  5: hop 3", 5, "Choose from"),
        ("squares:\n  5: the leader goes back 3", 5, "{who: leader, do: back 3}"),
        ("squares:\n  5: everyone else misses a turn", 5, "{who: others, do: miss 1}"),
        ("squares:\n  5: last player goes forward 2", 5, "{who: last, do: forward 2}"),
        ("squares:\n  5: end game", 5, "'go to finish', with winner"),
        ("dice: [forward 1, forward 3]\npassing: {5: go to 1}", 5, "on a range as long as the longest move"),
        ("dice: [1, 3]\npassing: {5: go to 1}", 5, "test square + roll"),
        ("squares:\n  5: go back", 5, "Say how far"),
        ("squares:\n  5: miss a turn unless you roll a 6", 5, "A condition goes in a map"),
        ("counters: {coins: 0}\nsquares:\n  5: lose half your coins", 6, "'half' cannot be read here"),
        ("counters: {coins: 0}\nsquares:\n  5: pay 2 coins to leader", 6, "Write both halves"),
        ("counters: {a: 0}\ndice: [gain 1 a, forward 1]\nrolls: {a > 2: win}", 6, "every face is an effect"),
        ("squares:\n  5: forward 2 or miss 1", 5, "{choose: [A, B]}"),
    ],
)
def test_refusals_name_the_line_the_word_and_a_fix(typed, rules, line, words):
    with pytest.raises(BalanceError) as refusal:
        typed(rules)
    assert words in str(refusal.value)
    assert refusal.value.line == line


def test_names_are_told_to_be_written_as_names(typed):
    with pytest.raises(BalanceError, match=r"line 5: There is no bot 'Mum'\. .*write it as a name: \{name: Mum\}"):
        typed("dice: d6", "players: [Mum, Dad]")
    assert [each.name for each in typed("", "players: [{name: Mum}, {name: Dad}]").players] == ["Mum", "Dad"]


@pytest.mark.parametrize(
    "rules", ["squares: {5: miss 1}", "dice: [1, forward 2]", "rolls: {6: back 1}", "enter: 6", ""]
)
def test_what_needs_a_board_asks_for_the_finish(typed, rules):
    with pytest.raises(BalanceError, match="finish is required"):
        typed(rules, finish="none", last_round=5 if rules else "none")


@pytest.mark.parametrize(
    "rules",
    [
        "counters: {lives: {start: 3, at: {0: back to start}}}\npassing: {4: gain 1 life}",  # a gain never reaches 0
        "decks: {a: [draw a, miss 1]}\nsquares: {5: draw a}",
        "counters: {a: {at: {9: win}}}\nsquares: {3: [gain 1 a, go to 9], 9: 3}",
        "counters: {a: 0}\nsquares: {3: {if: a < 5, do: [gain 1 a, go to 9]}, 9: 3}",
        "counters: {k: 0, a: {at: {3: {if: k is 0, do: [set a to 0, gain 3 a]}}}}\nsquares: {3: [gain 1 k, gain 3 a]}",
        "squares: {0: {name: Start, do: nothing}, 5: nothing, 20: {name: Finish, do: nothing}}",
        "dice: [0]\nrolls: {0: {who: next, do: forward 1}}",
        "counters: {a: {at: {3: set a to 0}}}\nsquares: {3: gain 1 a}",
    ],
)
def test_where_the_checks_cannot_decide_the_board_is_played(typed, rules):
    assert typed(rules).notices == ()


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("squares: {5: back to 12}", "leads forward, against its wording"),
        ("laps: 2\nsquares: {15: advance to 3}", "stays on its lap"),
        ("dice: {1: 50%, 2: 30%}", "add up to 80%"),
        ("squares: {5: {draw: {miss 1: 10%, nothing: 10%}}}", "add up to 20%"),
        ("counters: {a: 0, b: {at: {4: [lose 4 b, gain 1 a]}}}\nsquares: {5: gain 3 b}", "fires twice"),
        ("counters: {money: 0}\nsquares: {5: gain 200 money}", "cannot go above 1,000"),
        ("counters: {coins: 1}\nsquares: {5: {if: coin > 0, do: lose 1 coin}}", "'coin' tosses a coin"),
        ("counters: {a: 1}\nsquares: {5: [out, lose 1 a]}", "Put out last"),
        ("rolls: {1-4: {who: seat 1, do: forward 1}}", "Add move: false"),
        ("rolls: [{if: round > 0, draw: [forward roll, nothing]}]", "the roll is still moved"),
        ("dice: [[1, 2, miss 1], [1, 2, miss 1]]", "each inner list is one face"),
        ("counters: {a: 0}\nwinner: most a\nrolls: {6: {choose: [roll again, gain 1 a]}}", "may need a plan"),
        ("last_round: 1200", "Write max_rounds: 1200"),
        ("counters: {a: 0}", "No effect changes a"),
        ("decks: {a: [miss 1]}", "No effect draws from a"),
        ("counters: {a: 0}\npassing: {0: gain 1 a}", "No move passes square 0"),
        ("squares: {5: {if: rank > 2, do: forward 1}}", "never holds with 2 playing"),
        ("rolls: {even: miss 1, 6: roll again}", "Entry 2 of rolls never applies"),
        ("laps: endless\nsquares: {5: all lose}", "Nobody can ever win"),
        ("dice: [3]\novershoot: stay\nlast_round: 9", "No seat can reach the finish"),
        ("dice: [3]\novershoot: stay\nsquares: {20: all win}", "square 20 never applies"),
        ("last_round: 9\nsquares: {20: back to start}", "No seat can reach the finish"),
        ("marks: {a: 2-18}\ndice: [go to next a, miss 1]\npassing: {4: miss 1}", "passing never applies"),
    ],
)
def test_likely_slips_get_one_notice(typed, rules, said):
    (notice,) = typed(rules).notices
    assert said in notice


@pytest.mark.parametrize("effect", ["all win", "{if: round < 6, do: all win, else: all lose}"])
def test_a_finish_whose_effect_ends_the_game_is_within_reach(typed, effect):
    assert typed(f"squares: {{20: {effect}}}").notices == ()


def test_names_that_belong_to_seats_are_told_to_keep_them(typed):
    rules, named = "squares: {5: {who: seat 1, do: back 1}}", "players: [{name: Hare}, {name: Tortoise}]"
    assert "Write seating: fixed" in typed(rules, named).notices[0]
    assert typed(rules, f"{named}\nseating: fixed").notices == ()


def test_dice_that_nobody_rolls_and_a_name_for_the_start_count_nothing(typed):
    rules = typed("dice: [1, miss 1]\nseat_dice: {1-2: d4}\nsquares: {0: {name: Start, do: nothing}}").rules
    assert not [event.name for event in rules.events(TRACK.Event) if event.counted]
