"""Settings as the text of a scenario file."""

import io
import sys
from collections.abc import Mapping
from typing import Any


def yaml_text(settings: Mapping[str, Any]) -> str:
    from ruamel.yaml import YAML

    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.width = sys.maxsize
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.representer.ignore_aliases = lambda _: True
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(settings, text)
    return text.getvalue()
