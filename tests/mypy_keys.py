"""A mypy plugin: `d.get("key")` and `"key" in d` fail, as `d["key"]` does, if a TypedDict has no such key."""

from functools import partial

from mypy.plugin import Plugin
from mypy.plugins.default import DefaultPlugin
from mypy.typeops import try_getting_str_literals
from mypy.types import TypedDictType, get_proper_type


def check_key(default, context):
    owner = get_proper_type(context.type)
    if isinstance(owner, TypedDictType) and context.args and context.args[0]:
        for key in try_getting_str_literals(context.args[0][0], context.arg_types[0][0]) or ():
            if key not in owner.items:
                # mypy discards the errors of `__contains__`, to try `__iter__`, so this one must go past its filters.
                errors = context.api.msg.errors
                filters, errors._watchers = errors._watchers, []
                context.api.msg.typeddict_key_not_found(owner, key, context.context)
                errors._watchers = filters
    return default(context) if default else context.default_return_type


class KeysPlugin(Plugin):
    def get_method_hook(self, fullname):
        if fullname.endswith((".get", ".__contains__")):
            return partial(check_key, DefaultPlugin(self.options).get_method_hook(fullname))
        return None


def plugin(version):
    return KeysPlugin
