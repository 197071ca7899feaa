"""How a rule is compiled for other rules to call.

Left alone, Numba optimises each function and makes machine code of it, together with all that it
calls, at every depth. Doing both only once, for the whole kernel, takes a third of the time.
"""

from collections.abc import Mapping
from typing import Any

from numba import types
from numba.core import codegen, compiler
from numba.core.registry import CPUDispatcher

_CALLS_PYTHON = frozenset({"print", "objmode"})
"""These need an environment, which Numba gives only to a function that has machine code."""


class Callee(CPUDispatcher):
    """A rule as other rules call it: compiled once, not once for each width and constant."""

    def __init__(self, function: Any, options: Mapping[str, Any]) -> None:
        whole = not _CALLS_PYTHON.isdisjoint(function.__code__.co_names)
        super().__init__(
            function,
            targetoptions={**options, "no_cpython_wrapper": True},
            pipeline_class=compiler.Compiler if whole else _PartCompiler,
        )

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        return super().get_call_template(tuple(map(_widened, arguments)), keywords)

    def add_overload(self, result: Any) -> None:
        """Callers find a function by its entry point. A part has none, so its library stands in."""
        if result.entry_point is None:
            result = result._replace(entry_point=result.library)
            self.targetctx.insert_user_function(result.library, result.fndesc, [result.library])
        self.overloads[tuple(result.signature.args)] = result


def _widened(kind: Any) -> Any:
    plain = types.unliteral(kind)
    return types.int64 if isinstance(plain, types.Integer) else plain


class _PartCompiler(compiler.Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.flags.no_compile = True
        self.state.library = _Part(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


class _Part(codegen.JITCodeLibrary):
    """Code that is only ever linked into a caller's."""

    def _optimize_final_module(self) -> None:
        """This is left to the kernel."""

    def _finalize_final_module(self) -> None:
        self._finalized = True
