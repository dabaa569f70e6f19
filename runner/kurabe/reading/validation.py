"""Pydantic's complaints, reworded to say what was written and what to write."""

import difflib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import ParamSpec, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from kurabe.errors import InputError, Problem

# Of one file. Past this many the cause is usually one and the same.
MAX_PROBLEMS = 50
_MAX_EXCERPT = 80

P = ParamSpec("P")
T = TypeVar("T")

_CURES = {
    "int_parsing": "write a whole number",
    "int_parsing_size": "write a smaller number",
    "int_from_float": "write a whole number",
    "int_type": "write a whole number",
    "float_parsing": "write a number",
    "float_type": "write a number",
    "finite_number": "write a finite number",
    "greater_than": "write a number above {gt:g}",
    "greater_than_equal": "write a number from {ge:g} up",
    "less_than_equal": "write a number up to {le:g}",
    "bool_parsing": "write true or false",
    "string_type": "write text, in quotes if it starts with [ or {{",
    "string_unicode": "write it in UTF-8",
    "string_too_short": "write some text",
    "string_too_long": "shorten it to the limit of {max_length:,} characters",
    "too_long": "shorten it to the limit of {max_length:,} entries",
    "tuple_type": "write a list",
    "dict_type": "write `key: value` lines under it",
    "model_type": "write `key: value` lines under it",
}


def explain(error: ErrorDetails, model: type[BaseModel] | None = None) -> str:
    """With the `model` that was validated, a misspelt key gets the nearest right one."""
    place = error["loc"]
    if error["type"] == "missing" or (place and error["input"] is None):
        return f"{_name(place)} is missing; add it"
    if error["type"] == "extra_forbidden":
        nearest = difflib.get_close_matches(str(place[-1])[:80].lower(), _keys_beside(place, model), n=1)
        cure = f'did you mean "{nearest[0]}"?' if nearest else "check its spelling and indent, or remove it"
        return f"{_name(place)} is not a known key; {cure}"
    if error["type"] in _CURES:
        cure = _CURES[error["type"]].format(**error.get("ctx", {}))
    else:
        cure = error["msg"].removeprefix("Value error, ").replace("Input should be", "write")
    return complaint(place, error["input"], cure) if place else cure


def complaint(place: Sequence[str | int], written: object, cure: str) -> str:
    """`batch is "64x"; write a whole number`."""
    if not isinstance(written, str | int | float):
        return f"{_name(place)} is not valid; {cure}"
    return f'{_name(place)} is "{excerpt(str(written))}"; {cure}'


def excerpt(text: str) -> str:
    """The start of a stranger's text, safe to print within one line."""
    shown = "".join(c if c.isprintable() else " " for c in text[:_MAX_EXCERPT])
    return shown + "…" * (len(text) > _MAX_EXCERPT)


def _name(place: Sequence[str | int]) -> str:
    return ".".join(excerpt(str(part)) for part in place)


def _keys_beside(place: Sequence[str | int], model: type[BaseModel] | None) -> list[str]:
    for part in place[:-1]:
        if model and isinstance(part, str) and part in model.model_fields:
            model = _model_within(model.model_fields[part].annotation)
    return list(model.model_fields) if model else []


def _model_within(kind: object) -> type[BaseModel] | None:
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return kind
    return next(filter(None, map(_model_within, get_args(kind))), None)


def capped(problems: Iterable[Problem]) -> list[Problem]:
    """The first problems of one file, with a last one that says so if there are more."""
    first = list(islice(problems, MAX_PROBLEMS + 1))
    if len(first) > MAX_PROBLEMS:
        message = f"has more problems than the {MAX_PROBLEMS} shown; mend those and try again"
        first[-1] = Problem(message, first[-1].path, first[-1].line)
    return first


class Attempts:
    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def __call__(self, read: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T | None:
        try:
            return read(*arguments, **options)
        except InputError as error:
            self.problems += error.problems
            return None


@contextmanager
def gathered() -> Iterator[Attempts]:
    """Yields `attempt(read, …)`, which gives None where `read` refuses. The refusals are raised last."""
    attempt = Attempts()
    yield attempt
    if attempt.problems:
        raise InputError(*dict.fromkeys(attempt.problems))


@contextmanager
def refusing_flags() -> Iterator[None]:
    """For building a record from flags that are named as its fields: a bad value is the user's to mend."""
    try:
        yield
    except ValidationError as error:
        raise InputError(*(f"--{explain(e)}" if e["loc"] else explain(e) for e in error.errors())) from None
