"""Settings as the text of a scenario file."""

import io
import re
import sys
from collections.abc import Mapping
from typing import Any

# A scenario's reader would drop smart quotes, as it does YAML's own. ruamel.yaml cannot read its own {a: :-)}.
NEED_QUOTES = tuple("“”„«‘’‚:?")


def yaml_text(settings: Mapping[str, Any]) -> str:
    return _dumped(settings, brackets=False)


def one_line(value: object) -> str:
    """In a form that may stand anywhere, inside brackets too."""
    return _dumped([value], brackets=True).strip()[1:-1]


def _dumped(data: object, brackets: bool) -> str:
    from ruamel.yaml import YAML, ScalarNode
    from ruamel.yaml.representer import SafeRepresenter

    class Representer(SafeRepresenter):
        def represent_scalar(self, tag: str, value: str, style: str | None = None, anchor: None = None) -> ScalarNode:
            if brackets and re.fullmatch(r"[\w.+-]+", value):  # a scenario's 7 and "7" are the same
                value = "none" if tag.endswith(":null") else value
                tag = yaml.resolver.resolve(ScalarNode, value, (True, False))
            quoted = value.startswith(NEED_QUOTES) or (brackets and "\n" in value)
            return super().represent_scalar(tag, value, '"' if quoted else style, anchor)

    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.Representer = Representer
    yaml.width = sys.maxsize
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.representer.ignore_aliases = lambda _: True
    yaml.representer.default_flow_style = brackets or None
    yaml.brace_single_entry_mapping_in_flow_sequence = brackets
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(data, text)
    return text.getvalue()
