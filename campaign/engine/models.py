"""Models: small Python objects that stand for a rule, such as the weather, as option values."""

import copy
import math
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ClassVar

import attrs

from campaign.engine.errors import CampaignError, unknown
from campaign.engine.position import State

PYTHON = "python:"
"""What the name of a user's own object starts with."""


class BuiltIn:
    """A shipped model: a frozen attrs class, whose fields are its parameters."""

    __slots__ = ()
    name: ClassVar[str]

    @property
    def foretells(self) -> bool:
        """Whether it says outright what will happen, as a script does."""
        return False

    def __str__(self) -> str:
        """As a user would type it: the name, and each parameter that is not the default."""
        fields = attrs.fields(type(self))  # type: ignore[arg-type]
        changed = (f.name for f in fields if getattr(self, f.name) != f.default)
        return " ".join([self.name, *(f"{name}={getattr(self, name)}" for name in changed)])


def parameter(default: float, least: float, most: float) -> Any:
    """A built-in model's parameter, from Python or as typed. It is whole if its default is."""

    def convert(value: Any, field: Any) -> float:
        try:
            number = math.nan if isinstance(value, bool) else float(value)
        except TypeError, ValueError, OverflowError:
            number = math.nan
        whole = isinstance(default, int)
        if not least <= number <= most or (whole and number != int(number)):
            kind = "a whole number" if whole else "a number"
            raise CampaignError(
                f"{field.name} must be {kind} from {least} to {most}, not {value!r}"
            )
        return int(number) if whole else number

    return attrs.field(default=default, converter=attrs.Converter(convert, takes_field=True))


@attrs.frozen
class Model:
    """An option that takes a built-in model, a script's file, or a user's own object."""

    built_in: tuple[type[BuiltIn], ...]
    default: str
    help: str
    methods: tuple[str, ...]
    """A user's object must have at least one of these."""
    read: Callable[[Path], BuiltIn] | None = None
    named: Mapping[str, BuiltIn] = attrs.Factory(dict)
    """Models that a scenario has made and named."""
    is_chance: bool = attrs.field(default=False, kw_only=True)
    """Whether its models say what happens, and not only what follows from it."""

    @property
    def allowed(self) -> str:
        return ", ".join([*self._by_name, *["a script's file"] * (self.read is not None)])

    @property
    def _by_name(self) -> dict[str, Any]:
        return {**self.named, **{model.name: model for model in self.built_in}}

    def check(self, value: object) -> Any:
        """A built-in model with its usual parameters is kept as its name."""
        if isinstance(value, str) and value.strip().casefold() in self.named:
            return value.strip().casefold()
        if isinstance(value, str | os.PathLike):
            value = self._from_text(os.fspath(value))
        elif isinstance(value, Mapping):
            parameters = dict(value)
            value = self._from_name(parameters.pop("name", ""), parameters)
        if isinstance(value, type) or not any(callable(getattr(value, m, 0)) for m in self.methods):
            wanted = f"{self.allowed}, or an object with the method {' or '.join(self.methods)}"
            raise CampaignError(f"must be {wanted}; not {value!r}")
        if type(value) in self.built_in:
            return str(value) if str(value) in self._by_name else value
        return _copied(value)

    def model_of(self, value: Any) -> Any:
        """The model that a checked value stands for."""
        return (
            (self.named.get(value) or self._by_name[value]()) if isinstance(value, str) else value
        )

    def unforetold(self, value: Any) -> Any:
        """A checked value or, if it may know the future, the first model that leaves it to chance.

        A user's model of chance is taken to know it, unless it has `foretells = False`.
        """
        models = ((it, self.model_of(it)) for it in (value, self.default, *self._by_name))
        return next(it for it, model in models if not getattr(model, "foretells", self.is_chance))

    def _from_text(self, text: str) -> BuiltIn:
        name, *settings = text.split() or [""]
        if self.read and name.casefold() not in self._by_name and Path(text).suffix[1:].isalpha():
            return self.read(Path(text))
        return self._from_name(name, dict(setting.partition("=")[::2] for setting in settings))

    def _from_name(self, name: object, parameters: Mapping[str, Any]) -> BuiltIn:
        model = self._by_name.get(str(name).casefold())
        if model is None:
            raise CampaignError(unknown("value", name, self._by_name))
        if not isinstance(model, type):
            raise CampaignError(f"{name} takes no parameters")
        for key in parameters:
            if key not in attrs.fields_dict(model):
                raise CampaignError(unknown(f"parameter of {name}", key, attrs.fields_dict(model)))
        made: BuiltIn = model(**parameters)
        return made


def with_models(options: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """Checked values, with each name of a built-in model replaced by the model."""
    return {
        name: options[name].model_of(value) if isinstance(options[name], Model) else value
        for name, value in values.items()
    }


def _copied(model: Any) -> Any:
    try:
        return copy.deepcopy(model)
    except Exception as error:
        raise CampaignError(f"each game needs its own copy of a model: {error}") from error


def is_built_in(model: object) -> bool:
    return isinstance(model, BuiltIn) and type(model).__module__.startswith("campaign.")


def own_copy(state: State, option: str, model: Any) -> Any:
    """A game's own copy of a user's model, so that nothing it keeps can reach another game."""
    if is_built_in(model):
        return model
    if option not in state.models:
        state.models[option] = copy.deepcopy(model)
    return state.models[option]


def describe(value: Any) -> str | int:
    """An option's value as text or a number, which `vary` takes back unless it is a user's own."""
    if isinstance(value, str | int):
        return value
    if is_built_in(value):
        return str(value)
    fields = attrs.asdict(value, recurse=False) if attrs.has(type(value)) else _variables(value)
    parameters = ", ".join(f"{name}={it!r}" for name, it in fields.items() if name != "name")
    return f"{PYTHON}{getattr(value, 'name', type(value).__name__)}({parameters})"


def identify(value: Any) -> str | int:
    """What makes an option's value the one it is. For a script, that is not its file's name."""
    return repr(value) if is_built_in(value) else describe(value)


def _variables(value: object) -> Mapping[str, Any]:
    slots = {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
    return slots | getattr(value, "__dict__", {})
