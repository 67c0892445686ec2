"""Prints the table in `docs/speed.md`. Name groups to run only those: `python -m benchmarks against_c venus`."""

import sys

from benchmarks import cluster, commands, races

GROUPS = [
    races.against_c,
    races.threads,
    races.slow_bots,
    commands.venus,
    commands.editing,
    commands.memory,
    commands.searches,
    commands.solves,
    cluster.task_cost,
    races.against_libraries,  # last, because JAX leaves threads behind
]

if unknown := set(sys.argv[1:]) - {group.__name__ for group in GROUPS}:
    sys.exit(f"No group is called {unknown.pop()}. Choose from: {', '.join(group.__name__ for group in GROUPS)}.")
print("| Work | Measured | Goal | Detail |\n|---|---|---|---|")
for group in GROUPS:
    if group.__name__ in sys.argv[1:] or not sys.argv[1:]:
        for row in group():
            print(row, flush=True)
