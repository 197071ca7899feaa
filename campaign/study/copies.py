"""Fresh copies of Python policies, so that no game learns from the one before."""

import io
import pickle
from typing import Any

import cloudpickle


class Mould[Value]:
    """Makes copies of a value. Unlike `deepcopy`, it also copies what a lambda refers to.

    Classes are shared: cloudpickle would otherwise rewrite the methods of the user's own.
    """

    def __init__(self, value: Value) -> None:
        self._classes: list[type] = []
        file = io.BytesIO()
        pickler = _Pickler(file)
        pickler.classes = self._classes
        pickler.dump(value)
        self._pickled = file.getvalue()

    def copy(self) -> Value:
        unpickler = _Unpickler(io.BytesIO(self._pickled))
        unpickler.classes = self._classes
        value: Value = unpickler.load()
        return value


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    classes: list[type]

    def persistent_id(self, value: object) -> int | None:
        if not isinstance(value, type):
            return None
        self.classes.append(value)
        return len(self.classes) - 1


class _Unpickler(pickle.Unpickler):
    classes: list[type]

    def persistent_load(self, index: Any) -> Any:
        return self.classes[index]
