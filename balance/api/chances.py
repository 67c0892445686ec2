"""Odds as a DataFrame."""

from collections.abc import Iterator, Sequence

import pandas as pd

from balance.chances import Answer

COLUMNS = {
    "expression": "str",
    "draw": "Int64",
    "value": "Int64",
    **dict.fromkeys(["chance", "at_least", "at_most", "mean", "spread"], "float"),
    "simulated": "bool",
    **dict.fromkeys(["margin", "mean_margin"], "float"),
}


def frame(answers: Sequence[Answer]) -> pd.DataFrame:
    rows = [row for answer in answers for row in _rows(answer)]
    return pd.DataFrame({name: pd.Series([row.get(name) for row in rows], dtype=of) for name, of in COLUMNS.items()})


def _rows(answer: Answer) -> Iterator[dict[str, object]]:
    row: dict[str, object] = {"expression": answer.question.text, "draw": answer.draw or None}
    row |= {"simulated": bool(answer.trials), "margin": answer.margin}
    if answer.question.is_condition:
        yield row | {"chance": float(answer.chance)}
        return
    row |= {"mean": answer.mean, "spread": answer.spread, "mean_margin": answer.mean_margin}
    below, total = 0, answer.total
    for value, weight in answer.weights.items():
        chances = {"chance": weight / total, "at_least": (total - below) / total, "at_most": (below + weight) / total}
        yield row | {"value": value} | chances
        below += weight
