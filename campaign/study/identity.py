"""Hashes of code, which tell whether two processes would play the same games."""

import copyreg
import functools
import hashlib
import secrets
import site
import sys
from collections.abc import Iterable, Iterator, Mapping
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

_PACKAGE = Path(__file__).parent.parent
_RULE_FOLDERS = ("engine", "board", "rules", "games")
_INSTALLED = (str(_PACKAGE), site.getusersitepackages(), *site.getsitepackages())
_PLAIN = (type(None), bool, int, float, complex, str, bytes, type(...))


def _hash(parts: Iterable[object]) -> str:
    return hashlib.sha256(repr(list(parts)).encode()).hexdigest()[:16]


LIBRARY = _hash(
    file.read_text(encoding="utf-8")
    for folder in _RULE_FOLDERS
    for file in sorted((_PACKAGE / folder).rglob("*.py"), key=lambda file: file.parts)
)
"""A hash of the library's rules, as they were when it was imported."""


class Identity:
    """A hash of a user's object: its state, its code, and all of the user's that the code names.

    Comments, line numbers and file names do not count. An installed library counts by its version.
    """

    def __init__(self, value: object) -> None:
        self.imported: dict[str, str] = {}
        """A hash of each function and constant that a worker would import, and not be sent."""
        self._seen: dict[int, tuple[object, str]] = {}
        try:
            self.hash = self._of(value)
        except RecursionError:
            self.hash = secrets.token_hex(8)  # Too deep to read, so taken to be like no other.

    def _of(self, value: Any) -> str:
        if type(value) is bytes:
            return hashlib.sha256(value).hexdigest()
        if type(value) in _PLAIN:
            return repr(value)
        if id(value) not in self._seen:
            # The value is held so that its id is not reused, and its entry ends any cycle.
            self._seen[id(value)] = value, "itself"
            self._seen[id(value)] = value, _hash(self._parts(value))
        return self._seen[id(value)][1]

    def _parts(self, value: Any) -> Iterable[object]:
        match value:
            case FunctionType():
                return self._function(value)
            case CodeType():
                return value.co_code, value.co_names, self._of(value.co_consts)
            case type():
                return self._class(value)
            case ModuleType():
                return _release(value.__name__) or self._members(value.__name__, vars(value))
            case staticmethod() | classmethod():
                return [self._of(value.__func__)]
            case property():
                return [self._of(value.fget)]
            case functools.cached_property():
                return [self._of(value.func)]
            case set() | frozenset():
                return sorted(map(self._of, value))
            case _ if type(value) in (list, tuple):
                return map(self._of, value)
            case _ if type(value) is dict:
                return map(self._of, value.items())
        return self._object(value)

    def _function(self, function: FunctionType) -> Iterator[object]:
        module, code = function.__globals__.get("__name__", ""), function.__code__
        if code.co_filename.startswith("<attrs generated"):
            return  # It follows from the fields, and holds a hash that varies by process.
        if release := _release(module):
            yield release, function.__qualname__, self._of(getattr(function, "__wrapped__", None))
            return
        yield self._of(code)
        self._note(module, function.__qualname__, code)
        yield self._of((function.__defaults__, function.__kwdefaults__))
        yield [self._cell(cell) for cell in function.__closure__ or ()]
        yield self._named(module, function.__globals__, _names(code))

    def _cell(self, cell: Any) -> str:
        try:
            contents = cell.cell_contents
        except ValueError:
            return "empty"
        return self._of(contents)

    def _named(self, module: str, variables: Mapping[str, Any], names: set[str]) -> list[object]:
        """Of a module's variables only those named count, and so too for the modules it names."""
        found = {name: variables[name] for name in sorted(names) if name in variables}
        modules = {
            name: self._named(value.__name__, vars(value), names - {name})
            for name, value in found.items()
            if isinstance(value, ModuleType) and not _release(value.__name__)
        }
        rest = {name: value for name, value in found.items() if name not in modules}
        return [modules, *self._members(module, rest)]

    def _members(self, module: str, members: Mapping[str, Any], owner: str = "") -> list[object]:
        parts: list[object] = []
        for name, value in sorted(members.items()):
            if name.startswith(("__", "_abc_")) and not isinstance(value, FunctionType):
                continue
            if name.startswith("__annotate"):
                continue  # Python's own, for annotations. It holds the class's line number.
            parts.append((name, self._of(value)))
            if name.isupper() and type(value) in _PLAIN:
                self._note(module, owner + name, value)
        return parts

    def _class(self, kind: type) -> Iterable[object]:
        if release := _release(kind.__module__):
            return release, kind.__qualname__
        members = self._members(kind.__module__, vars(kind), f"{kind.__qualname__}.")
        return kind.__name__, self._of(kind.__bases__), members

    def _object(self, value: Any) -> Iterator[object]:
        """What pickle would keep of it. What pickle refuses, such as a lock, counts by its type."""
        yield self._of(type(value))
        if hasattr(type(value), "__get__") and hasattr(value, "__wrapped__"):
            yield self._of(value.__wrapped__)  # A decorated function, as by lru_cache or njit.
            return
        reduce: Any = copyreg.dispatch_table.get(type(value))
        try:
            parts = reduce(value) if reduce else value.__reduce_ex__(4)
        except Exception:
            return
        for part in [parts] if isinstance(parts, str) else parts:
            yield self._of(list(part) if isinstance(part, Iterator) else part)

    def _note(self, module: str, name: str, value: object) -> None:
        # Another loader, such as pytest's, may rewrite the code in this process only.
        loader = getattr(sys.modules.get(module), "__loader__", None)
        if module != "__main__" and type(loader) is SourceFileLoader and "<" not in name:
            self.imported[f"{module}.{name}"] = self._of(value)


def _names(code: CodeType) -> set[str]:
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)


def _release(module: str) -> tuple[str, str] | None:
    """The name and version of the installed package that a module is in. None for a user's own."""
    name = str(module).partition(".")[0]
    package = sys.modules.get(name)
    if name in sys.stdlib_module_names:
        return name, ""
    if name != "__main__" and _is_installed(getattr(package, "__file__", None) or ""):
        return name, str(getattr(package, "__version__", ""))
    return None


@functools.cache
def _is_installed(file: str) -> bool:
    return any(Path(file).is_relative_to(folder) for folder in _INSTALLED)
