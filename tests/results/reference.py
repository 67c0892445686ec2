"""Writes docs/reference/results.md from the model of the results: `python -m tests.results.reference`."""

import inspect
import re
import sys
from pathlib import Path
from typing import NotRequired, get_args, get_origin

from typing_extensions import is_typeddict

from balance.results import Estimate, Figures, Header, ResultsData
from balance.results.figures import Proportion
from balance.results.marks import AddedBy, mark_of, unwrapped

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/reference/results.md"
OPENING = """\
<!-- Generated from balance/results/ by `python -m tests.results.reference`. Edit the comments there. -->
# Results

Every command that plays writes `NAME.json` beside its report. It holds all that the report shows, for your own scripts.
Most figures also come as [tables](python.md#tables), which are easier to work with.

```python
results = balance.load("reports/venus.json").to_dict()
results["seats"][0]["win_rate"]  # {"value": ..., "low": ..., "high": ...}
```

That is an estimate, `E`: a figure and its 95% interval. Shares are fractions, and seats and players count from 1.
A key marked `?` may be absent. A linked key has keys of its own, which the linked file describes one by one.

This is format 1. Later releases may add keys, and will go on opening these files.
"""


def comments(model):
    """The comment beside or above each key, inherited ones included."""
    found, above = {}, []
    for base in getattr(model, "__orig_bases__", ()):
        found |= comments(base) if is_typeddict(base) else {}
    source = inspect.getsource(sys.modules[model.__module__])
    body = re.search(rf"^(?:class )?{model.__name__}\b.*\n((?:\n| .*\n)*)", source, re.M)[1]
    for line in body.splitlines():
        if comment := re.fullmatch(" +# (.*)", line):
            above.append(comment[1])
        elif key := re.fullmatch(r' +"?(\w+)"?: .*?(?:  # (.*))?', line):
            text, above = key[2] or " ".join(above), []
            found[key[1]] = text[:1].lower() + text[1:]
    return found


def innermost(hint):
    """The type with keys that this one holds, or None."""
    bare = unwrapped(hint)[0]
    if get_origin(bare) in (list, dict):
        return innermost(get_args(bare)[-1])
    return bare if is_typeddict(bare) and bare not in (Estimate, Proportion) else None


def undescribed(model):
    """The keys, at any depth, that have no comment."""
    said = comments(model)
    for key, hint in model.__annotations__.items():
        yield from [] if said.get(key) else [f"{model.__name__}.{key}"]
        yield from undescribed(inner) if (inner := innermost(hint)) else []


def section(title, text, keys):
    rows, said = ["| Key | Holds |", "|---|---|"], comments(ResultsData)
    for key in keys:
        hint, name, notes = ResultsData.__annotations__[key], f"`{key}`", [said[key]]
        if inner := innermost(hint):
            name = f"[{name}](../../{Path(inspect.getfile(inner)).relative_to(ROOT).as_posix()})"
        if added := mark_of(hint, AddedBy):
            notes.append(f"From `{added.analysis}`")
        estimate = "E: " if unwrapped(hint)[0] in (Estimate, Proportion) else ""
        rows.append(f"| {name}{' ?' * (get_origin(hint) is NotRequired)} | {estimate}{'. '.join(notes)} |")
    return "\n\n".join(filter(None, [f"## {title}", text, "\n".join(rows)])) + "\n"


def text():
    further = [key for key in ResultsData.__annotations__ if key not in comments(Header) | comments(Figures)]
    absent = "An analysis's key is empty or absent if it was not asked for, does not apply, or was interrupted."
    return "\n".join(
        [
            OPENING,
            section("What was played", "", Header.__annotations__),
            section("Figures", "These stand again in each variant and mirror match.", Figures.__annotations__),
            section("Analyses and commands", absent, further),
        ]
    )


if __name__ == "__main__":
    PAGE.write_text(text(), "utf-8")
