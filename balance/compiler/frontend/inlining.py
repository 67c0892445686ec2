"""numba's inlining of inner functions, without its removal of every value that nothing reads.

Working out such a value can raise an error in Python, and so must here. LLVM still removes what truly has no effect.
"""

from numba.core import cpu, inline_closurecall, ir, ir_utils, transforms

HARMLESS = "make_function", "build_tuple"  # an inner function, and its defaults and closure


def inline_inner_functions(function: ir.FunctionIR) -> None:
    # numba has no option for this. Its compiler's lock is held, so no other thread sees the swap.
    usual, inline_closurecall.dead_code_elimination = inline_closurecall.dead_code_elimination, _drop_inlined
    try:
        inline_closurecall.InlineClosureCallPass(function, cpu.ParallelOptions(False), {}, True).run()
    finally:
        inline_closurecall.dead_code_elimination = usual
    function.blocks = transforms.canonicalize_cfg(function.blocks)
    ir_utils.fixup_var_define_in_scope(function.blocks)


def _drop_inlined(function: ir.FunctionIR) -> None:
    """Removes the inner functions that nothing calls any longer, which numba could not compile on their own."""
    blocks = function.blocks.values()
    while True:
        read = {name for block in blocks for step in block.body for name in _reads(step)}
        unread = {
            id(step) for block in blocks for step in block.body if _harmless(step) and step.target.name not in read
        }
        if not unread:
            return
        for block in blocks:
            block.body = [step for step in block.body if id(step) not in unread]


def _reads(step: ir.Stmt) -> set[str]:
    if isinstance(step, ir.Del):
        return set()
    if not isinstance(step, ir.Assign):
        return {each.name for each in step.list_vars()}
    if isinstance(step.value, ir.Var):
        return {step.value.name}
    return {each.name for each in step.value.list_vars()} if isinstance(step.value, ir.Expr) else set()


def _harmless(step: ir.Stmt) -> bool:
    if not isinstance(step, ir.Assign) or isinstance(step.value, ir.Arg):
        return False
    return not isinstance(step.value, ir.Expr) or step.value.op in HARMLESS
