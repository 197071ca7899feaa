"""The `rule` decorator, which compiles a function with Numba when it is first needed."""

import contextlib
import functools
import hashlib
import inspect
import logging
import pkgutil
import sys
import types as python_types
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import numba
from numba import extending, types
from numba.core.registry import CPUDispatcher
from numba.core.typing import templates

from campaign.engine.callees import Callee
from campaign.engine.records import CodeType

# Rules allocate nothing, so they need no reference counts, and they never divide by zero.
_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SHARED_FOLDERS = ("engine", "board", "rules")
_log = logging.getLogger("campaign.compile")


class _Kernel(CPUDispatcher):
    """A rule as Python calls it, cached on disk."""

    def compile(self, signature: Any) -> Any:
        with (
            numba.core.event.install_listener("numba:compile", _Notice()),
            warnings.catch_warnings(),
        ):
            # One game's records extend another's. Numba remarks on that, and uses the exact match.
            warnings.simplefilter("ignore", numba.NumbaExperimentalFeatureWarning)
            return super().compile(signature)


class _Notice(numba.core.event.Listener):
    """Logs that compiling has begun: Numba sends this event only when its cache has nothing."""

    def on_start(self, event: Any) -> None:
        if isinstance(event.data["dispatcher"], _Kernel):
            _log.info("Compiling %s", event.data["dispatcher"].py_func.__name__)

    def on_end(self, event: Any) -> None:
        """Nothing is said at the end."""


class _Rule:
    """A compiled function that both Python and other rules can call."""

    def __init__(self, function: Any, inlined: bool = False) -> None:
        self.function, self._inlined = function, inlined
        self.__doc__ = function.__doc__

    def __call__(self, *arguments: Any) -> Any:
        return self.kernel(*arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        """By name, as a function is. Numba keys a closure's cache on a pickle of what it holds."""
        return pkgutil.resolve_name, (f"{self.function.__module__}:{self.function.__qualname__}",)

    @functools.cached_property
    def kernel(self) -> Any:
        """The entry from Python. Numba's cache ignores callees, so its name holds their hash."""
        original = self.function
        twin = python_types.FunctionType(
            original.__code__,
            original.__globals__,
            None,
            original.__defaults__,
            original.__closure__,
        )
        sources = _sources_hash(*original.__module__.split(".")[:3])
        twin.__qualname__ = f"{original.__qualname__}_{sources}"
        kernel = _Kernel(twin, targetoptions=dict(_OPTIONS))
        # With nowhere to write a cache, each process compiles for itself.
        with contextlib.suppress(RuntimeError):
            kernel.enable_caching()
        return kernel

    @functools.cached_property
    def _callee(self) -> Callee:
        return Callee(self.function, {**_OPTIONS, "forceinline": self._inlined})

    @property
    def _numba_type_(self) -> Any:
        return types.Dispatcher(self._callee)


def rule[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function of records, tables and numbers. It must not allocate."""
    return cast(Function, _Rule(function))


def inlined_rule[Function: Callable[..., Any]](function: Function) -> Function:
    """A rule for the innermost loops, which is too long for the compiler to inline unasked."""
    return cast(Function, _Rule(function, inlined=True))


def entry[Function: Callable[..., Any]](function: Function, first: Any) -> Function:
    """The machine code of a rule whose arguments are one of a Numba type, and then integers.

    It costs a third as much to call as the rule, since it looks at no types. Any other function
    is its own entry.
    """
    if not isinstance(function, _Rule):
        return function
    integers = [types.int64] * (function.function.__code__.co_argcount - 1)
    return cast(Function, function.kernel.compile((first, *integers)))


@functools.cache
def _sources_hash(package: str, *within: str) -> str:
    """A hash of all the code that a module's rules can call, and of how it is compiled."""
    own = Path(__file__).parent.parent
    is_one_game = package == own.name and within[:1] == ("games",)
    folders = (*_SHARED_FOLDERS, "/".join(within) if is_one_game else "games")
    files = [file for folder in folders for file in (own / folder).rglob("*.py")]
    if package != own.name:
        source = Path(inspect.getfile(sys.modules[package]))
        files += source.parent.rglob("*.py") if source.stem == "__init__" else [source]
    digest = hashlib.sha256(repr((numba.config.BOUNDSCHECK, numba.config.OPT)).encode())
    for file in sorted(files):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


class _CodeClass(types.Phantom):
    """The Numba type of a `Code` class. Numba's own enum members do not mix with integers."""

    def __init__(self, members: CodeType) -> None:
        self.members: Any = members
        super().__init__(f"Code({members.__module__}.{members.__name__})")


extending.register_model(_CodeClass)(extending.models.OpaqueModel)
extending.typeof_impl.register(CodeType)(lambda members, _context: _CodeClass(members))


@templates.infer_getattr
class _Members(templates.AttributeTemplate):
    key = _CodeClass

    def generic_resolve(self, code: _CodeClass, name: str) -> Any:
        return types.int64 if name in code.members.__members__ else None


@extending.lower_getattr_generic(_CodeClass)
def _get_member(context: Any, _builder: Any, code: _CodeClass, _value: Any, name: str) -> Any:
    return context.get_constant(types.int64, code.members[name].value)
