"""From bytecode to numba's own form of a function, in which each variable is set once."""

import operator
from types import CodeType, FunctionType

from numba import types
from numba.core import analysis, bytecode, interpreter, ir, ir_utils, ssa, transforms, untyped_passes
from numba.core.compiler import StateDict
from numba.core.rewrites import rewrite_registry

from balance.compiler.frontend.inlining import inline_inner_functions


class _Interpreter(interpreter.Interpreter):
    def post_process(self, passes: list[object], code: ir.FunctionIR) -> ir.FunctionIR:
        """The slowest of its passes is for `with`, which is never compiled."""
        return super().post_process([each for each in passes if each != interpreter.peep_hole_delete_with_exit], code)


def untyped(function: FunctionType, arguments: tuple[types.Type, ...], users: bool) -> ir.FunctionIR:
    """The arguments rule out branches, such as those of `if limit is None`."""
    identity = bytecode.FunctionIdentity.from_function(function)
    code = _Interpreter(identity).interpret(bytecode.ByteCode(identity))
    code.blocks = transforms.canonicalize_cfg(code.blocks)
    state = StateDict(func_ir=code)
    if users or any(isinstance(each, CodeType) for each in function.__code__.co_consts):
        inline_inner_functions(code)
    analysis.rewrite_semantic_constants(code, arguments)
    _settle_none_tests(code, arguments)
    analysis.dead_branch_prune(code, arguments)
    for rewrite in (kind(state) for kind in rewrite_registry.rewrites["before-inference"]):
        for label in code.blocks:
            while rewrite.match(code, code.blocks[label], None, None):
                code.blocks[label] = rewrite.apply()
    untyped_passes.RewriteDynamicRaises().run_pass(state)
    untyped_passes.MakeFunctionToJitFunction().run_pass(state)
    if len(code.blocks) > 1 or any(len(each) > 1 for each in code._definitions.values()):
        ssa.reconstruct_ssa(code)
        code._definitions = ir_utils.build_definitions(code.blocks)
        analysis.dead_branch_prune(code, arguments)
    return code


def _settle_none_tests(code: ir.FunctionIR, arguments: tuple[types.Type, ...]) -> None:
    """numba drops a branch for an argument that is None, but not the other for one that cannot be."""
    for step in (step for block in code.blocks.values() for step in block.find_insts(ir.Assign)):
        if getattr(step.value, "op", "") == "binop" and step.value.fn in (operator.is_, operator.is_not):
            one, other = (
                ir_utils.guard(ir_utils.get_definition, code, each) for each in (step.value.lhs, step.value.rhs)
            )
            tests_none = isinstance(one, ir.Arg) and isinstance(other, ir.Const) and other.value is None
            if tests_none and not isinstance(arguments[one.index], types.NoneType | types.Optional):
                step.value = ir.Const(step.value.fn is operator.is_not, step.loc)
                code._definitions[step.target.name] = [step.value]
