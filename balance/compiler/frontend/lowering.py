"""Emits a typed function as LLVM, which is neither optimised nor made machine code until a kernel links it in."""

import hashlib
import operator
from collections import Counter
from collections.abc import Sequence

from llvmlite import binding as llvm
from llvmlite import ir
from numba import types
from numba.core import analysis, cgutils, funcdesc, lowering, postproc
from numba.core import ir as steps
from numba.core.base import BaseContext
from numba.core.callconv import excinfo_ptr_t
from numba.core.codegen import JITCodeLibrary
from numba.core.typing import Signature

from balance.compiler.frontend.inference import Typed, typing
from balance.compiler.frontend.target import Target, is_counted
from balance.compiler.native import I32


class Translation(JITCodeLibrary):
    """A function for one list of types. It takes and gives each value whole, where numba would pass its members.

    Like numba's own, it first takes the places for its answer and its exception, and returns 0 unless it raised.
    """

    def __init__(self, context: BaseContext, name: str, signature: Signature) -> None:
        super().__init__(context.codegen(), name)
        self.signature = signature
        answer, *arguments = map(context.get_value_type, (signature.return_type, *signature.args))
        self._type = ir.FunctionType(I32, [answer.as_pointer(), excinfo_ptr_t.as_pointer(), *arguments])

    def declared(self, module: ir.Module) -> ir.Function:
        return cgutils.get_or_insert_function(module, self._type, self.name)

    def call(self, builder: ir.IRBuilder, arguments: Sequence[ir.Value]) -> ir.Value:
        """Emits a call, which passes on what it raises. The caller must link in `with_callees`."""
        with builder.goto_entry_block():
            answer = builder.alloca(self._type.args[0].pointee)
        status = builder.call(self.declared(builder.module), [answer, builder.function.args[1], *arguments])
        with cgutils.if_unlikely(builder, builder.icmp_signed("!=", status, I32(0))):
            builder.ret(status)
        return builder.load(answer)

    def with_callees(self) -> list[JITCodeLibrary]:
        """Each comes after one that calls it, because the linker drops what is not yet called."""
        return list(dict.fromkeys([self, *self._linking_libraries]))

    def add_llvm_module(self, module: llvm.ModuleRef) -> None:
        module.data_layout = self._codegen._data_layout
        self._shared_module, self._finalized = module, True


class Lowering(lowering.Lower):
    """A variable that is set once and owns no memory is an LLVM value, where numba would keep it on the stack."""

    def __init__(self, typed: Typed, checked: bool) -> None:
        code, context = typed.function, Target.of(checked)
        self.typing, identity = typing(checked), code.func_id
        # Code from different processes meets in one module, where a number alone would not tell two apart.
        name = f"{identity.unique_name}.{hashlib.sha256(str(typed.signature).encode()).hexdigest()[:16]}"
        if any(map(is_counted, typed.typemap.values())):
            postproc.PostProcessor(code).run(emit_dels=True)
        description = funcdesc.PythonFunctionDescriptor.from_specialized_function(
            code, typed.typemap, typed.signature.return_type, typed.calltypes, lambda *_, **__: name, True, False, ()
        )
        super().__init__(context, Translation(context, name, typed.signature), description, code)

    def init(self) -> None:
        targets = (step.target.name for block in self.blocks.values() for step in block.find_insts(steps.Assign))
        once = (name for name, times in Counter(targets).items() if times == 1)
        self._direct = {name for name in once if not is_counted(self.typeof(name))}
        self._values: dict[str, ir.Value] = {}
        self._singly_assigned_vars, self._blk_local_varmap = set[str](), dict[str, ir.Value]()

    def translation(self) -> Translation:
        library: Translation = self.library
        self.function = library.declared(self.module)
        self.function.linkage = "linkonce_odr"
        self.function.attributes.add("alwaysinline")
        self.builder, self.fnargs = ir.IRBuilder(entry := self.function.append_basic_block()), self.function.args[2:]
        self.blkmap = {label: self.function.append_basic_block() for label in self.blocks}
        self.pyapi = None
        with self.context.push_code_library(library):
            for label in analysis.compute_cfg_from_blocks(self.blocks).topo_order():  # each value before its uses
                self.builder.position_at_end(self.blkmap[label])
                for step in self.blocks[label].body:
                    self.loc = step.loc
                    self.lower_inst(step)
        self.builder.position_at_end(entry)
        self.builder.branch(self.blkmap[self.firstblk])
        self.context.post_lowering(self.module, library)
        library.add_ir_module(self.module)

        def call(context: BaseContext, builder: ir.IRBuilder, call: Signature, args: Sequence[ir.Value]) -> ir.Value:
            context.add_linking_libs(library.with_callees())
            return library.call(builder, args)

        self.context.insert_func_defn([(call, library, library.signature.args)])
        return library

    def lower_inst(self, step: steps.Stmt) -> None:
        if isinstance(step, steps.Assign):
            self.storevar(self.lower_assign(self.typeof(step.target.name), step), step.target.name)
        elif isinstance(step, steps.Return):
            self.builder.store(self._cast_var(step.value, self.fndesc.restype), self.function.args[0])
            self.builder.ret(I32(0))
        elif not isinstance(step, steps.Del) or is_counted(self.typeof(step.value)):
            super().lower_inst(step)

    def loadvar(self, name: str) -> ir.Value:
        if name in self._values:
            return self._values[name]
        self._direct.discard(name)  # a loop reads it above the line that sets it
        return super().loadvar(name)

    def storevar(self, value: ir.Value, name: str) -> None:
        if name in self._direct:
            self._values[name] = value
        elif is_counted(self.typeof(name)):
            super().storevar(value, name)
        else:
            self.builder.store(value, self.getvar(name))

    def alloca(self, name: str, kind: types.Type) -> ir.Value:
        return cgutils.alloca_once(self.builder, self.context.get_value_type(kind))

    def lower_binop(self, result: types.Type, step: steps.Expr, function: object) -> ir.Value:
        if step.static_rhs is not steps.UNDEFINED:  # a constant power
            return super().lower_binop(result, step, function)
        return self._operate(function, self.fndesc.calltypes[step], (step.lhs, step.rhs), result)

    def lower_getitem(
        self, result: types.Type, step: steps.Expr, items: steps.Var, index: steps.Var, call: Signature
    ) -> ir.Value:
        return self._operate(operator.getitem, call, (items, index), result)

    def _operate(
        self, function: object, call: Signature, operands: Sequence[steps.Var], result: types.Type
    ) -> ir.Value:
        kind = self.typing.resolve_value_type(function)
        values = [self._cast_var(*each) for each in zip(operands, call.args, strict=True)]
        emit = self.context.get_function(kind, self.typing.resolve_function_type(kind, call.args, {}))
        return self.context.cast(self.builder, emit(self.builder, values), call.return_type, result)
