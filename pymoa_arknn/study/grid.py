"""A study's learners: their names, and the settings that a grid of options stands for."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, product
from typing import Any, NamedTuple

from .. import outside
from ..errors import InputError

MOST_LEARNERS = 1000
CONTROL = "Previous"  # Runs in every study, to show what the order of the rows gives away.

# Choices in braces, and the flag before them if there is one.
_CHOICES = re.compile(r"(?:(?<![^\s(])-(?P<flag>[A-Za-z]\w*)\s+)?(?P<braces>\{[^{}]*\})")

# See compare for what they may be.
Learners = Any
Options = dict[str, Any]


class Grid:
    """A learner with every combination of these parameters: ``Grid(MyLearner, k=[1, 3, 5])``."""

    def __init__(self, learner: Any, /, **choices: Iterable[Any]) -> None:
        for name, values in choices.items():
            if isinstance(values, str) or not isinstance(values, Iterable):
                raise InputError(f"a grid needs a list of values for '{name}', not {values!r}")
        self.learner = learner
        self.choices = {name: list(values) for name, values in choices.items()}


class Entrant(NamedTuple):
    """One learner of a study."""

    name: str
    learner: Any  # A command, or whatever else evaluate takes.
    spelling: str  # What the command line would take for it, or for its grid.
    grid: str = ""  # The name of the grid of which it is one setting.
    options: Options = {}  # noqa: RUF012 (That grid's choices. It is never changed.)


def expand(learners: Learners) -> list[Entrant]:
    """Each distinct learner: ``"A -k {1,3}"`` stands for ``"A -k 1"`` and ``"A -k 3"``."""
    every = (one for name, learner in _named(learners) for one in _settings(name, learner))
    given = list(islice(every, MOST_LEARNERS + 1))
    if len(given) > MOST_LEARNERS:
        raise InputError(f"a study can have at most {MOST_LEARNERS:,} learners")
    entrants: dict[str, Entrant] = {}
    for one in given:
        if one.name == CONTROL and _identity(one.learner) != CONTROL:
            raise InputError(f"'{CONTROL}' is the control's name; give your learner another")
        first = entrants.setdefault(one.name, one)
        if _identity(one.learner) != _identity(first.learner):
            raise InputError(f"two learners are named '{one.name}'; give each a name of its own")
        if one.grid and not first.grid:
            entrants[one.name] = one
    return list(entrants.values())


def _identity(learner: Any) -> object:
    if outside.is_ours(learner):
        return learner.command
    return learner if isinstance(learner, str) else id(learner)


def split_name(text: str) -> tuple[str | None, str]:
    """``"Ours=ARkNN -k 5"`` as its name and the rest. An ``=`` among the options names nothing."""
    name = text.partition(" -")[0].rpartition("=")[0]
    return (name.strip(), text[len(name) + 1 :].strip()) if name.strip() else (None, text)


def _named(learners: Learners) -> Iterator[tuple[str | None, Any]]:
    if isinstance(learners, Mapping) and not _is_learner(learners):
        yield from ((str(name), learner) for name, learner in learners.items())
        return
    several = isinstance(learners, Iterable) and not _is_learner(learners)
    taken: list[str] = []
    for learner in learners if several else [learners]:
        if isinstance(learner, str):
            yield split_name(learner)
        elif outside.is_ours(learner):
            yield learner.command, learner
        else:
            taken.append(outside.name_of(learner.learner if isinstance(learner, Grid) else learner))
            place = taken.count(taken[-1])
            yield taken[-1] + (f" {place}" if place > 1 else ""), learner


def _is_learner(one: Any) -> bool:
    """Ensembles and pipelines can be iterated over, but each is one learner."""
    return isinstance(one, str) or hasattr(one, "learn_one") or hasattr(one, "partial_fit")


def _settings(name: str | None, learner: Any) -> Iterator[Entrant]:
    if isinstance(learner, Grid):
        for values in product(*learner.choices.values()):
            options = dict(zip(learner.choices, values, strict=True))
            shown = {option: _plain(value) for option, value in options.items()}
            made = outside.with_params(learner.learner, options)
            yield Entrant(_with_options(str(name), shown), made, str(name), str(name), shown)
    elif isinstance(learner, str):
        pattern = " ".join(learner.split())
        spelling = f"{name}={pattern}" if name else pattern
        for command, options in _commands(pattern, {}):
            shown_name = _with_options(name, options) if name else command
            grid = (name or pattern) if options else ""
            yield Entrant(shown_name, command, spelling, grid, options)
    else:
        yield Entrant(str(name), learner, str(name))


def _commands(pattern: str, chosen: Options) -> Iterator[tuple[str, Options]]:
    found = _CHOICES.search(pattern)
    if not found:
        yield " ".join(pattern.split()), chosen
        return
    option = found["flag"] or "option"
    if option in chosen:  # A nested learner can have the same flag.
        option += f"_{len(chosen) + 1}"
    before, after = pattern[: found.start("braces")], pattern[found.end() :]
    for choice in found["braces"][1:-1].split(","):
        yield from _commands(before + choice + after, chosen | {option: _number(choice.strip())})


def _number(text: str) -> int | float | str:
    if re.fullmatch(r"[-+]?\d+", text):
        return int(text)
    return float(text) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", text) else text


def _plain(value: Any) -> Any:
    """A parameter as JSON can hold it."""
    return _number(getattr(value, "__name__", None) or " ".join(str(value).split()))


def _with_options(name: str, options: Options) -> str:
    listed = ", ".join(f"{option}={value}" for option, value in options.items())
    return f"{name} ({listed})" if options else name
