"""The JSON Schema of scenarios, as a file for an editor."""

import json
import os
from pathlib import Path

from balance.api import files
from balance.errors import BalanceError
from balance.scenario import schema


def schema_text() -> str:
    return json.dumps(schema(), indent=2) + "\n"


def write_schema(path: Path) -> None:
    if os.path.lexists(path) and not _is_schema(path):
        raise BalanceError("This exists, and is not a schema that balance wrote.", "Give another name.", str(path))
    files.try_folder(path.parent)
    files.replace({path: schema_text().encode()})


def _is_schema(path: Path) -> bool:
    try:
        return path.is_file() and bool(json.loads(path.read_bytes())["title"] == schema()["title"])
    except (OSError, ValueError, LookupError, TypeError):
        return False
