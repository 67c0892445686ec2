"""Finds the type of each variable of a function."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import nullcontext
from functools import cache
from types import SimpleNamespace
from typing import NamedTuple

from numba import types
from numba.core import compiler, ir, ir_utils, registry, typed_passes, typeinfer
from numba.core.errors import NumbaTypeError
from numba.core.typing import Signature, signature

from balance.compiler.frontend.numbers import direct

# numba would catch warnings anew for each step of a function, to add its line to them.
NO_WARNINGS = SimpleNamespace(catch_warnings=lambda filename, lineno: nullcontext())


class Typed(NamedTuple):
    function: ir.FunctionIR
    signature: Signature
    typemap: Mapping[str, types.Type]  # by variable
    calltypes: Mapping[ir.Inst, Signature]  # by call or operator

    @property
    def blocks(self) -> Mapping[int, ir.Block]:
        return self.function.blocks  # type: ignore[no-any-return]


class Typing:
    """numba's typing context, which here tries its many templates only once for each question that has an answer."""

    def __init__(self) -> None:
        self._context = registry.cpu_target.typing_context
        self._answers: dict[Hashable, object] = {}
        self.resolve_value_type = self._context.resolve_value_type

    def __getattr__(self, name: str) -> object:
        return getattr(self._context, name)

    def _remembered(self, question: Hashable, ask: Callable[[], object]) -> object:
        if (answer := self._answers.get(question)) is None:
            answer = self._answers[question] = ask()
        return answer

    def resolve_function_type(
        self, function: types.Type, args: tuple[types.Type, ...], keywords: Mapping[str, types.Type]
    ) -> Signature:
        def ask() -> Signature:
            found = None if keywords else direct(function, args)
            return found[0] if found else self._context.resolve_function_type(function, args, keywords)

        return self._remembered((function, tuple(args), *keywords.items()), ask)

    def resolve_getattr(self, owner: types.Type, name: str) -> types.Type:
        return self._remembered((owner, name), lambda: self._context.resolve_getattr(owner, name))

    def resolve_setitem(self, *args: types.Type) -> Signature:
        return self._remembered(("setitem", args), lambda: self._context.resolve_setitem(*args))


@cache
def typing(checked: bool) -> Typing:
    """A method is checked if its caller is, so the two kinds of caller have different answers."""
    return Typing()


def typed(function: ir.FunctionIR, arguments: tuple[types.Type, ...], flags: compiler.Flags, users: bool) -> Typed:
    target, context = registry.cpu_target.target_context, typing(flags.boundscheck)
    inferer = typeinfer.TypeInferer(context, function, NO_WARNINGS)
    with target.typing_context.callstack.register(target.target, inferer, function.func_id, arguments):
        for index, (name, kind) in enumerate(zip(function.arg_names, arguments, strict=True)):
            inferer.seed_argument(name, index, kind)
        inferer.build_constraint()
        inferer.propagate()
        kinds, returns, calls = inferer.unify()
    if isinstance(returns, types.Function | types.Phantom):
        raise NumbaTypeError("a function cannot be returned")
    typed_passes.PreLowerStripPhis()._strip_phi_nodes(function)
    function._definitions = ir_utils.build_definitions(function.blocks)
    if users:
        state = compiler.StateDict(func_ir=function, func_id=function.func_id, typemap=kinds, calltypes=calls)
        state.update(typingctx=target.typing_context, targetctx=target, flags=flags, locals={}, pipeline=object())
        state.status = SimpleNamespace(can_fallback=False)
        typed_passes.InlineOverloads().run_pass(state)
        if any(isinstance(kind, types.Array) for kind in kinds.values()):
            typed_passes.NopythonRewrites().run_pass(state)  # one loop for a whole expression of arrays
        ir_utils.raise_on_unsupported_feature(function, kinds)
    return Typed(function, signature(returns, *arguments), kinds, calls)
