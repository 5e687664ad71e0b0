"""Compiling many plain functions as one unit.

Left alone, numba optimises each function and makes its machine code, and then does both again inside every
caller. Here all go into the entry's library, so it is done once. Importing this loads numba.
"""

from collections.abc import Callable, Collection, Mapping
from functools import wraps
from typing import Any

from numba import types
from numba.core.compiler import Compiler, Flags, compile_extra
from numba.extending import lower_builtin, type_callable

from engine.compiled import jit

Function = Callable[..., Any]


def compile_together(
    entry: Function, bodies: Mapping[Function, Function], inlined: Collection[Function]
) -> Function:
    """`entry`, cached and without the GIL. A call of a key of `bodies` runs its value. None may allocate."""
    library: Any = None
    parts: dict[tuple[Function, tuple[Any, ...]], Any] = {}

    class OneLibrary(Compiler):
        def __init__(self, typing: Any, target: Any, _: Any, *rest: Any) -> None:
            nonlocal library
            library = target.codegen().create_library(entry.__name__)
            library.enable_object_caching()
            parts.clear()
            super().__init__(typing, target, library, *rest)  # type: ignore[no-untyped-call]

    def register(function: Function, body: Function) -> None:
        @wraps(body)
        def signature(*given: Any) -> Any:
            given = tuple(map(types.unliteral, given))
            if (body, given) not in parts:
                contexts = kernel.typingctx, kernel.targetctx
                flags = _flags(body in inlined)
                parts[body, given] = compile_extra(*contexts, body, given, None, flags, {}, library)
            return parts[body, given].signature

        def call(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
            return context.call_internal(builder, parts[body, signature.args].fndesc, signature, operands)

        type_callable(function)(lambda _: signature)
        lower_builtin(function, types.VarArg(types.Any))(call)

    for function, body in bodies.items():
        register(function, body)
    options: Any = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True, "no_rewrites": True}
    kernel: Any = jit(entry, pipeline_class=OneLibrary, **options)
    return kernel


def _flags(inline: bool) -> Any:
    flags: Any = Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
    flags.error_model, flags.forceinline = "numpy", inline
    return flags
