"""Prints the figures in `docs/internals/speed.md`. Name groups to run only those:

`python -m benchmarks venus pig`, `core` or `cards`."""

import sys

from benchmarks import cards, cluster, commands, races, search, serial, studio, waits

CORE = [
    waits.venus,
    waits.track_starter,
    waits.game_starter,
    waits.editing_a_game,
    waits.interpret,
    waits.starters,
    waits.many_kinds,
    waits.richer_races,
    races.pig,
    races.tic_tac_toe,
    races.goose,
    races.chutes,
    races.space_race,
    races.threads,
    serial.serial_share,
]
CARDS = [cards.random_play, cards.deck_builder, cards.draw_worths, cards.duel]
CARDS += [search.search_speed, search.search_strength]
GROUPS = [
    *CORE,
    *CARDS,
    races.users_bots,
    races.slow_bots,
    studio.slider,
    studio.studio_memory,
    commands.editing,
    commands.memory,
    commands.searches,
    commands.solves,
    cluster.task_cost,
    races.against_libraries,  # last, because JAX leaves threads behind
]
NAMED = {"core": CORE, "cards": CARDS} | {group.__name__: [group] for group in GROUPS}

if unknown := set(sys.argv[1:]) - set(NAMED):
    sys.exit(f"No group is called {unknown.pop()}. Choose from: {', '.join(NAMED)}.")
chosen = [group for name in sys.argv[1:] for group in NAMED[name]] or GROUPS
print("| Work | Measured | Goal | Detail |\n|---|---|---|---|")
for group in GROUPS:
    if group in chosen:
        for row in group():
            print(row, flush=True)
