"""Settings as the text of a scenario file."""

import io
import sys
from collections.abc import Mapping
from typing import Any

SMART_QUOTES = tuple("“”„«‘’‚")


def yaml_text(settings: Mapping[str, Any]) -> str:
    from ruamel.yaml import YAML, ScalarNode
    from ruamel.yaml.representer import SafeRepresenter

    class Representer(SafeRepresenter):
        def represent_scalar(self, tag: str, value: str, style: str | None = None, anchor: None = None) -> ScalarNode:
            """A scenario's reader would take smart quotes around a text for YAML's own, and drop them."""
            return super().represent_scalar(tag, value, '"' if value.startswith(SMART_QUOTES) else style, anchor)

    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.Representer = Representer
    yaml.width = sys.maxsize
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.representer.ignore_aliases = lambda _: True
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(settings, text)
    return text.getvalue()
