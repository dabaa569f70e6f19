"""From the filter flags that `results`, `compare` and `post` share to a selection of rows."""

from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING, Any

from kurabe.cli.options import Listed, whole_numbers, words

if TYPE_CHECKING:
    from kurabe.catalog.devices import DeviceCatalog, DeviceMatch
    from kurabe.records.rows import Row
    from kurabe.records.selection import Selection

_MAX_LISTED = 30


def selection_from(catalog: "DeviceCatalog", rows: "Sequence[Row]" = (), /, **flags: Listed) -> "Selection":
    """`flags` are named as the fields of a Selection, and hold what the user typed.

    A device may be spelled in any way. A count in its name ("RTX 3090 x 2") holds for that device alone.
    A name that fits several models means the one that has `rows`.
    """
    from kurabe.records.selection import Selection

    wanted: dict[str, Any] = {key: words(listed) for key, listed in flags.items()}
    for key in ("batch", "device_count"):
        wanted[key] = whole_numbers(flags.get(key), _flag(key))
    # A label may hold a comma, so it counts both whole and as a list.
    wanted["variant"] = tuple(dict.fromkeys((*(flags.get("variant") or ()), *wanted.get("variant", ()))))
    # This takes both kinds of slash, so a run's folder names it on every system.
    wanted["run"] = tuple(PureWindowsPath(name).name for name in wanted.get("run", ()))
    matches = [settled(name, catalog, rows) for name in wanted.get("device", ())]
    wanted["device"] = tuple(dict.fromkeys(match.id for match in matches))
    any_count = {match.id for match in matches if not match.count_stated}
    counted = tuple((match.id, match.count) for match in matches if match.id and match.id not in any_count)
    return Selection(**wanted, counted_devices=counted)


def settled(name: str, catalog: "DeviceCatalog", rows: "Sequence[Row]") -> "DeviceMatch":
    """The one device that a name means. Of the models that "H100" fits, only one may have results."""
    match = catalog.identify(name)
    fitting = set(match.candidates).intersection(row.device for row in rows)
    return replace(match, id=min(fitting), candidates=()) if len(fitting) == 1 else catalog.require(name)


def why_empty(selection: "Selection", rows: "Sequence[Row]") -> str:
    """For a selection that matches nothing: the filter that emptied it, and what exists instead."""
    from kurabe.records.selection import Selection

    if not rows:
        return "there are no results yet; add some with kurabe run or kurabe import"
    passed: list[str] = []
    for field in fields(selection):
        if not (wanted := getattr(selection, field.name)):
            continue
        key = "device_count" if field.name == "counted_devices" else field.name
        shown = [count for _, count in wanted] if field.name == "counted_devices" else wanted
        asked = f"{_flag(key)} {','.join(map(str, shown))}"
        if not (kept := replace(Selection(), **{field.name: wanted}).apply(rows)):
            among = f"with {' '.join(passed)}, " if passed else ""
            return f"no result has {asked}; {among}{_what_exists(key, rows)}"
        rows = kept
        passed.append(asked)
    return "no result matches"


def _what_exists(key: str, rows: "Sequence[Row]") -> str:
    values = sorted({value for row in rows if (value := getattr(row, key)) is not None})
    if not values:
        return f"no result states its {key.replace('_', ' ')}"
    more = f" and {len(values) - _MAX_LISTED} more" if len(values) > _MAX_LISTED else ""
    if key == "device_count" and any((row.variant or "").endswith(" replicas") for row in rows):
        more += '. Processes that share a CPU count as one device, with a variant such as "2 replicas"'
    return f"there are results for {', '.join(map(str, values[:_MAX_LISTED]))}{more}"


def _flag(key: str) -> str:
    return "--" + key.replace("_", "-")
