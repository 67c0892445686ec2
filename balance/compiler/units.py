"""Functions that are translated once, each on its own, and are then called by address or linked into one another.

Translating is numba's slow part. So a kernel that calls games and bots through `call_unit` serves them all, and
where those calls are too slow, LLVM alone makes a copy of it with their code in place of the calls.
"""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from types import SimpleNamespace
from typing import Literal, NamedTuple

from llvmlite import binding as llvm
from llvmlite import ir
from numba import types
from numba.core import cgutils, registry
from numba.core.base import BaseContext
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys

from balance.compiler import cache
from balance.compiler.functions import Inlined, blamed_on_users, inlined
from balance.compiler.native import I32, I64
from balance.compiler.packed import CONSTANT

STUB = "call_unit."  # starts the name of a function that calls by address, until linking replaces it
Kinds = Sequence[types.Type]

# Rows are short, so a loop of unknown length gains nothing from vectors or unrolling, which double the code.
llvm.set_option("balance", "-unroll-runtime=false")


class Known(NamedTuple):
    """A constant of a `Packed` argument that always has this value."""

    argument: int
    part: Literal["shape", "cells"]
    cell: int
    value: int


class Unit:
    """`build` makes its module, in which the function of the given name takes `kinds`. `key` covers all of that."""

    def __init__(self, key: str, kinds: Kinds, returns: types.Type, build: Callable[[str], llvm.ModuleRef]) -> None:
        self.name = f"unit_{hashlib.sha256(f'{key} {kinds} {returns}'.encode()).hexdigest()[:32]}"
        self.kinds, self.returns, self._build = kinds, returns, build
        self.number = int(self.name[-15:], 16)  # by which linked code tells it from the others in its role

    @cached_property
    def bitcode(self) -> bytes:
        return self._kept("bitcode", lambda: self._build(self.name), llvm.ModuleRef.as_bitcode)

    @cached_property
    def size(self) -> int:
        """In LLVM's instructions."""
        return int(self._kept("size", self._module, lambda module: b"%d" % str(module).count("\n  ")))

    @cached_property
    def address(self) -> int:
        context = registry.cpu_target.target_context
        engine = context.codegen()._engine._ee
        code = self._kept("machine code", self._module, context.codegen()._tm.emit_object)
        with global_compiler_lock:
            if not engine.get_function_address(self.name):
                rtsys.initialize(context)
                engine.add_object_file(llvm.ObjectFileRef.from_data(code))
                engine.finalize_object()
            return int(engine.get_function_address(self.name))

    def _module(self) -> llvm.ModuleRef:
        return llvm.parse_bitcode(self.bitcode)

    def _kept(self, form: str, make: Callable[[], llvm.ModuleRef], write: Callable[[llvm.ModuleRef], bytes]) -> bytes:
        with cache.making(key := f"{self.name} {form}"):
            if stored := cache.load(key):
                return stored
            module = make()
            written = write(module)
            # Such a global is an address in this process.
            if not any(each.name.startswith("numba.dynamic.globals") for each in module.global_variables):
                cache.save(key, written)
            return written

    def linked(self, callees: Mapping[str, Sequence["Unit"]], known: Sequence[Known] = ()) -> "Unit":
        """A copy in which a `call_unit` of one of these roles runs whichever of its units has the given number."""
        names = {role: [unit.name for unit in units] for role, units in callees.items()}
        build = partial(self._link, callees, known)
        return _one_of(Unit(f"{self.name} {names} {known}", self.kinds, self.returns, build))

    def _link(self, callees: Mapping[str, Sequence["Unit"]], known: Sequence[Known], name: str) -> llvm.ModuleRef:
        module, glue = self._module(), registry.cpu_target.target_context.create_module(name)
        called = {each.name for each in module.functions}
        used = [(role, units) for role, units in callees.items() if _stub_name(role, _type_of(units[0])) in called]
        for role, units in used:
            _direct_stub(glue, role, units)
        _entry(glue, name, self, known)
        module.link_in(llvm.parse_assembly(str(glue)))
        for unit in {unit.name: unit for _, units in used for unit in units}.values():
            module.link_in(unit._module())
        for function in module.functions:
            if function.name.startswith((STUB, "unit_")) and function.name != name:
                function.linkage = llvm.Linkage.internal
                function.add_function_attribute("alwaysinline")
        return _optimised(module)


_units: dict[str, Unit] = {}


def _one_of(unit: Unit) -> Unit:
    return _units.setdefault(unit.name, unit)


def unit(function: Callable[..., object], kinds: Kinds, returns: types.Type = types.none) -> Unit:
    helper, kinds = inlined(function), tuple(kinds)
    return _one_of(Unit(helper.fingerprint, kinds, returns, partial(_translated, helper, kinds, returns)))


def _translated(helper: Inlined, kinds: Kinds, returns: types.Type, name: str) -> llvm.ModuleRef:
    context = registry.cpu_target.target_context
    with blamed_on_users([helper]):
        result, text = helper.translate(tuple(kinds)), context.create_module(name)
        function = ir.Function(text, context.call_conv.get_function_type(returns, kinds), name)
        builder = ir.IRBuilder(function.append_basic_block())
        arguments = context.call_conv.decode_arguments(builder, kinds, function)
        answer = result.call(builder, arguments)
        answer = context.cast(builder, answer, result.signature.return_type, returns)
        context.call_conv.return_value(builder, context.get_return_value(builder, returns, answer))
        module = llvm.parse_assembly(str(text))
        for library in result.with_callees():
            module.link_in(library._get_module_for_linking(), preserve=True)
    for each in module.functions:
        if not each.is_declaration and each.name != name:
            each.linkage = llvm.Linkage.weak_any if each.name.startswith(STUB) else llvm.Linkage.internal
    for each in module.global_variables:
        if each.linkage == llvm.Linkage.common:  # numba gives every function one, with a long name, which is never read
            each.linkage = llvm.Linkage.internal
    return _optimised(module)


def _optimised(module: llvm.ModuleRef) -> llvm.ModuleRef:
    codegen = registry.cpu_target.target_context.codegen()
    passes, builder = codegen._module_pass_manager(opt=2, loop_vectorize=False)
    passes.run(module, builder)
    return module


def _type_of(unit: Unit) -> ir.FunctionType:
    return registry.cpu_target.target_context.call_conv.get_function_type(unit.returns, unit.kinds)


def _entry(module: ir.Module, name: str, inner: Unit, known: Sequence[Known]) -> None:
    """Calls the unit, once LLVM has been told what is known."""
    context, function = registry.cpu_target.target_context, ir.Function(module, _type_of(inner), name)
    builder = ir.IRBuilder(function.append_basic_block())
    arguments = context.call_conv.decode_arguments(builder, inner.kinds, function)
    for argument, part, cell, value in known:
        packed = context.make_helper(builder, inner.kinds[argument], arguments[argument])
        read = CONSTANT.load(builder, SimpleNamespace(cells=getattr(packed, part)), I64(cell))
        builder.assume(builder.icmp_signed("==", read, I64(value)))
    builder.ret(builder.call(ir.Function(module, _type_of(inner), inner.name), function.args))


def _stub_name(role: str, callee: ir.FunctionType) -> str:
    return f"{STUB}{role}.{hashlib.sha256(str(callee).encode()).hexdigest()[:16]}"


def _stub(module: ir.Module, role: str, callee: ir.FunctionType) -> ir.Function:
    """It takes the callee's arguments, and then its address and its number."""
    shape = ir.FunctionType(callee.return_type, [*callee.args, I64, I64])
    return cgutils.get_or_insert_function(module, shape, _stub_name(role, callee))


def _direct_stub(module: ir.Module, role: str, units: Sequence[Unit]) -> None:
    stub = _stub(module, role, _type_of(units[0]))
    builder = ir.IRBuilder(stub.append_basic_block())
    *arguments, _, number = stub.args
    callees = [cgutils.get_or_insert_function(module, _type_of(each), each.name) for each in units]
    for each, callee in zip(units[:-1], callees, strict=False):
        with builder.if_then(builder.icmp_signed("==", number, I64(each.number))):
            builder.ret(builder.call(callee, arguments))
    builder.ret(builder.call(callees[-1], arguments))


def call_unit(
    context: BaseContext,
    builder: ir.IRBuilder,
    role: str,
    returns: types.Type,
    arguments: Sequence[tuple[types.Type, ir.Value]],
    address: ir.Value,
    number: ir.Value = I64(0),  # noqa: B008
) -> ir.Value:
    """Emits a call of the unit at an address, which passes on what it raises."""
    kinds, values = zip(*arguments, strict=True)
    callee = context.call_conv.get_function_type(returns, kinds)
    stub = _stub(builder.module, role, callee)
    if stub.is_declaration:
        stub.linkage, inside = "linkonce_odr", ir.IRBuilder(stub.append_basic_block())
        inside.ret(inside.call(inside.inttoptr(stub.args[-2], callee.as_pointer()), stub.args[:-2]))
    kinds, values = (*kinds, types.int64, types.int64), (*values, address, number)
    status, answer = context.call_conv.call_function(builder, stub, returns, kinds, values)
    with cgutils.if_unlikely(builder, builder.icmp_signed("!=", status.code, I32(0))):
        context.call_conv.return_status_propagate(builder, status)
    return answer
