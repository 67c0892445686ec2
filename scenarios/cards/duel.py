"""Duel: each player takes a faction's deck, summons creatures, and attacks. Bring your rival's life to 0."""

from typing import Literal

from pydantic import Field

from balance import kit

TITLE = "Duel"


class Card(kit.Card):
    faction: str
    cost: kit.Cost = Field(ge=0)
    attack: int = Field(0, ge=0)
    health: int = Field(0, ge=0)  # a spell has none
    # A guard must be fought first. Rush attacks at once. Drain heals its owner by its attack.
    keyword: Literal["", "guard", "rush", "drain"] = ""
    burn: int = 0  # these three happen when it is played
    heal: int = 0
    draw: int = 0


class Rules(kit.Rules):
    cards: kit.Cards[Card] = "duel.csv"
    factions: kit.Roles = "faction"  # that column names them
    life: tuple[int, int] = Field((20, 23), description="Life at the start, for each seat.")
    hands: tuple[int, int] = Field((1, 2), description="The first hand, for each seat.")
    most_mana: int = Field(8, ge=1, description="Mana grows by 1 a turn, up to this.")
    catch_up: int = Field(2, ge=0, description="The turns on which the second seat has 1 more mana.")
    most_creatures: int = Field(5, ge=1, le=20, description="In play, for each player.")


class State(kit.State):
    turn: int
    mana: int
    turns: kit.Row = kit.row("players")
    life: kit.Row = kit.row("players")
    deck: kit.Piles = kit.pile(per="player", seen_by="nobody")
    hand: kit.Piles = kit.pile(per="player", seen_by="owner")
    creatures: kit.Piles = kit.pile(per="player", counters=["damage", "tired"], most="most_creatures")
    discard: kit.Piles = kit.pile(per="player")


class Play(kit.Move):
    card: kit.Chosen[Card]


class Attack(kit.Move):
    attacker: int  # an index into the creatures


class Fight(kit.Move):
    attacker: int
    defender: int


class EndTurn(kit.Move):
    pass


def draw(state, seat, cards, dice):
    """Each card that is missing from an empty deck costs a life."""
    for _ in range(cards):
        if state.deck[seat]:
            state.deck[seat].draw(dice, to=state.hand[seat])
        else:
            state.life[seat] -= 1


def begin_turn(state, rules, seat, dice):
    state.turns[seat] += 1
    state.turn, state.mana = seat, min(state.turns[seat], rules.most_mana)
    state.mana += seat == 1 and state.turns[seat] <= rules.catch_up
    for index in range(len(state.creatures[seat])):
        state.creatures[seat].tired[index] = False
    draw(state, seat, 1, dice)


def start(state, rules, dice):
    for seat in range(2):
        state.deck[seat].fill([card for card in rules.cards if card.faction == rules.factions.of(seat)])
        state.life[seat] = rules.life[seat]
        draw(state, seat, rules.hands[seat], dice)
    begin_turn(state, rules, 0, dice)


def mover(state, rules):
    return state.turn


def moves(state, rules, seat):
    mine, theirs = state.creatures[seat], state.creatures[1 - seat]
    for card in state.hand[seat].kinds():
        if card.cost <= state.mana and (not card.health or len(mine) < rules.most_creatures):
            yield Play(card)
    guarded = any(card.keyword == "guard" for card in theirs)
    for attacker, card in enumerate(mine):
        if card.attack and not mine.tired[attacker]:
            if not guarded:
                yield Attack(attacker)
            for defender, other in enumerate(theirs):
                if other.keyword == "guard" or not guarded:
                    yield Fight(attacker, defender)
    yield EndTurn()


def strike(state, seat, attacker):
    """Tires the creature, and returns the damage that it deals."""
    card = state.creatures[seat][attacker]
    state.creatures[seat].tired[attacker] = True
    state.life[seat] += card.attack if card.keyword == "drain" else 0
    return card.attack


def wound(state, seat, index, damage):
    creatures = state.creatures[seat]
    creatures.damage[index] += damage
    if creatures.damage[index] >= creatures[index].health:
        creatures.give_at(index, to=state.discard[seat])


def apply(state, rules, seat, move, dice, log):
    rival = 1 - seat
    match move:
        case Play(card):
            state.mana -= card.cost
            state.hand[seat].give(card, to=state.creatures[seat] if card.health else state.discard[seat])
            if card.health:
                state.creatures[seat].tired[-1] = card.keyword != "rush"
            state.life[rival] -= card.burn
            state.life[seat] += card.heal
            draw(state, seat, card.draw, dice)
        case Attack(attacker):
            state.life[rival] -= strike(state, seat, attacker)
        case Fight(attacker, defender):
            answer = state.creatures[rival][defender].attack
            wound(state, rival, defender, strike(state, seat, attacker))
            wound(state, seat, attacker, answer)
        case EndTurn():
            begin_turn(state, rules, rival, dice)


def over(state, rules):
    return min(state.life) <= 0


def score(state, rules, seat):
    return max(0, state.life[seat])


def describe(step, rules, names):
    name, mine, theirs = names[step.seat], step.before.creatures[step.seat], step.before.creatures[1 - step.seat]
    match step.action:
        case Play(card):
            return f"{name} plays {card}."
        case Attack(attacker):
            return f"{name}'s {mine[attacker]} attacks {names[1 - step.seat]}."
        case Fight(attacker, defender):
            return f"{name}'s {mine[attacker]} fights {theirs[defender]}."
    return f"{name} ends the turn."


def might(card):
    return card.attack + card.health + card.burn + card.heal + card.draw


def brawler(view, moves, dice):
    """Plays its mightiest cards first. It fights where that gains more might than an attack would deal damage."""
    mine, theirs = view.state.creatures[view.seat], view.state.creatures[1 - view.seat]

    def worth(move):
        match move:
            case Play(card):
                return 100 + might(card)
            case Attack(attacker):
                return mine[attacker].attack * (10 if mine[attacker].attack >= view.state.life[1 - view.seat] else 1)
            case Fight(attacker, defender):
                kills = mine[attacker].attack >= theirs[defender].health - theirs.damage[defender]
                dies = theirs[defender].attack >= mine[attacker].health - mine.damage[attacker]
                return kills * might(theirs[defender]) - dies * might(mine[attacker]) + 1
        return 0

    return max(moves, key=worth)


BOTS = [brawler]
