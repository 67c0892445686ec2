"""Who plays: what the results call seats, teams and strategies, and the lineups that analyses compare with."""

from dataclasses import replace

from balance.model import Player, Scenario
from balance.results.strategy import another_level
from balance.scenario.errors import as_written


def strategy_name(player: Player) -> str:
    """The player's bot, with whatever sets it apart from that bot's defaults."""
    own = {name: value for name, value in player.parameters.items() if value != player.bot.defaults.get(name)}
    settings = [f"{name}: {as_written(value)}" for name, value in own.items()]
    settings += [f"mistakes: {100 * player.mistakes:g}%"] if player.mistakes else []
    return f"{player.bot.name} ({', '.join(settings)})" if settings else player.bot.name


def names_roles(scenario: Scenario) -> bool:
    return any(player.role for player in scenario.players)


def is_mirror_match(scenario: Scenario) -> bool:
    return len({player.strategy for player in scenario.players}) == 1


def differs_in_skill(variant: Scenario, base: Scenario) -> bool:
    """Whether it is the same game, played by other bots."""
    (rules, strategies, roles), (own_rules, own_strategies, own_roles) = base.match_key, variant.match_key
    return (rules, roles) == (own_rules, own_roles) and another_level(own_strategies, strategies)


def mirror_matches(scenario: Scenario) -> dict[str, Scenario]:
    """For each strategy, by name, the scenario with that in every seat."""
    seating = scenario.seating if names_roles(scenario) else "fixed"  # only a role is then a reason to move

    def all_as(one: Player) -> tuple[Player, ...]:
        return tuple(replace(one, name=each.name, role=each.role) for each in scenario.players)

    mirrored = (one for one in scenario.players if one.bot.mirrors)
    return {strategy_name(one): replace(scenario, players=all_as(one), seating=seating) for one in mirrored}


def with_player(scenario: Scenario, number: int, player: Player) -> Scenario:
    return replace(scenario, players=(*scenario.players[:number], player, *scenario.players[number + 1 :]))


def barred_matches(scenario: Scenario) -> dict[tuple[int, str], Scenario]:
    """For each player and kind of action, the scenario in which that player alone may never take it."""
    return {
        (number, kind): with_player(scenario, number, replace(player, barred=actions))
        for kind, actions in scenario.game.kinds.items()
        for number, player in enumerate(scenario.players)
    }


def counterparts(variant: Scenario, base: Scenario) -> list[int]:
    """For each of a variant's players, who it is in the base: by name if the same ones play, or else by place."""
    names, known = ([player.name for player in each.players] for each in (variant, base))
    if sorted(names) == sorted(known):
        return [known.index(name) for name in names]
    return list(range(len(names))) if len(names) == len(known) else []
