"""The device catalogue: which product a name means, and what is known about it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from kurabe.catalog.names.meaning import meanings
from kurabe.catalog.names.processors import unlisted_processor
from kurabe.catalog.names.rule import Meaning, Product, slug
from kurabe.catalog.names.slices import slice_in
from kurabe.catalog.names.spelling import Spelling, read_spelling
from kurabe.catalog.specs import Device, Segment, read_builtin_specs
from kurabe.errors import InputError

__all__ = [
    "MAX_NAME_LENGTH",
    "Device",
    "DeviceCatalog",
    "DeviceMatch",
    "alias_key",
    "builtin_catalog",
    "explain_no_id",
]

MAX_NAME_LENGTH = 300
_MATCHES_KEPT = 10_000
# A driver reports a little less memory than the size on the box.
_SIZE_TOLERANCE = 0.08
_SIZE_IN_ID = re.compile(r"-([0-9]+)gb")
# The rules now read these names as the laptop part, but runs may be stored under the ids that they gave.
_FORMER_MAX_Q = re.compile(r"(rtx-[3-9]0[1-9][05](?:-ti|-super){0,2})-max-q")
# The segments that an id shows. The RTX PRO Max-Q is a desktop card.
_SEGMENTS: dict[str, Segment] = {
    r"(?!rtx-pro-).*-max-q|.*-laptop": "laptop",
    r"apple-.*(?<!-cpu)": "integrated",
    r"jetson-.*": "embedded",
}
_HOST_AND_CARD = re.compile(r"(?i)(.+?) ?(?:\+ ?|[(/,] ?(?=nvidia))([^()]+)\)?")
_UNLISTED_CPU = re.compile(r"other-cpu(-[a-z0-9]+)+")


@dataclass(frozen=True)
class DeviceMatch:
    name: str
    # None for a name that is ambiguous, which has candidates where any are known, or that is no device's.
    id: str | None
    count: int = 1
    candidates: tuple[str, ...] = ()
    # Whether the name gave the count, as "RTX 3090 x 1" does and "RTX 3090" does not.
    count_stated: bool = False


class DeviceCatalog:
    def __init__(self, devices: Iterable[Device], aliases: Mapping[str, str] | None = None) -> None:
        """`aliases` maps further spellings to ids. They come before the naming rules."""
        self._devices = {device.id: device for device in devices}
        self._aliases = {alias_key(name): id for name, id in (aliases or {}).items()}
        self._sizes: dict[str, dict[int, str]] = {}
        for id in self._devices:
            if size := _SIZE_IN_ID.search(id):
                self._sizes.setdefault(_SIZE_IN_ID.sub("", id), {})[int(size[1])] = id
        # Tables repeat a few names over thousands of rows.
        self._matches: dict[tuple[str, float | None], DeviceMatch] = {}

    def __iter__(self) -> Iterator[Device]:
        return iter(self._devices.values())

    def get(self, id: str) -> Device | None:
        """The entry, or None for an id that only the naming rules know."""
        return self._devices.get(id)

    def describe(self, id: str) -> Device:
        """The entry or, where there is none, what the id itself says: a name, a vendor and a kind."""
        if device := self.get(id):
            return device
        if part := slice_in(id):
            card = self.describe(part.card)
            return Device(id, f"{card.name} {part.name}", card.vendor, segment=card.segment)
        if former := _FORMER_MAX_Q.fullmatch(id):
            laptop = self.describe(f"{former[1]}-laptop")
            return replace(laptop, id=id, name=laptop.name.replace("Laptop", "Max-Q"))
        found = [unlisted_processor(id)] if _UNLISTED_CPU.fullmatch(id) else meanings(read_spelling(id))
        products = (p for p in found if isinstance(p, Product) and p.id == id)
        segment = next((name for pattern, name in _SEGMENTS.items() if re.fullmatch(pattern, id)), None)
        return next((Device(id, p.name, p.vendor, p.kind, segment=segment) for p in products), Device(id, id))

    def display_name(self, id: str) -> str:
        return self.describe(id).name

    def identify(self, name: str, memory_gb: float | None = None) -> DeviceMatch:
        """What `name` means. `memory_gb`, one device's, tells apart products that share a name."""
        if len(name) > MAX_NAME_LENGTH:
            return DeviceMatch(name, None)
        if (match := self._matches.get((name, memory_gb))) is None:
            parts = self.host_and_card(name)
            match = replace(self._work_out(parts[1] if parts else name, memory_gb), name=name)
            if len(self._matches) < _MATCHES_KEPT:
                self._matches[name, memory_gb] = match
        return match

    def host_and_card(self, name: str) -> tuple[str, str] | None:
        """The parts of "Ryzen 9 7900X + 4090", where a bare number would lose to the processor's name."""
        if len(name) > MAX_NAME_LENGTH or not (parts := _HOST_AND_CARD.fullmatch(name)):
            return None
        whole, host, card = (self._work_out(text, None).id for text in (name, *parts.groups()))
        is_host = host and host == whole and self.describe(host).kind == "cpu"
        return (parts[1], parts[2]) if is_host and card else None

    def require(self, name: str, memory_gb: float | None = None) -> DeviceMatch:
        """As `identify`, but a name that gives no id is an InputError."""
        match = self.identify(name, memory_gb)
        if match.id is None:
            raise InputError(explain_no_id(match))
        return match

    def identify_cpu(self, name: str | None) -> str:
        """The id of something known to be a CPU. Every name gets one, a missing name too."""
        name = (name or "")[: MAX_NAME_LENGTH - len(" CPU")]
        for spelling in (name, f"{name} CPU"):
            id = self.identify(spelling).id
            if id and self.describe(id).kind == "cpu":
                return id
        return unlisted_processor(name).id

    def _work_out(self, name: str, memory_gb: float | None) -> DeviceMatch:
        plain = name.strip().lower()
        if plain in self._devices or _UNLISTED_CPU.fullmatch(plain) or _FORMER_MAX_Q.fullmatch(plain):
            return DeviceMatch(name, plain)
        part = slice_in(name)
        spelling = read_spelling(part.card if part else name)
        if part:
            spelling = replace(spelling, count=read_spelling(part.card + part.rest).count)
        elif spelling.memory_gb is None and memory_gb:
            spelling = replace(spelling, memory_gb=memory_gb)
        if spelling.count == 0:
            return DeviceMatch(name, None)
        ids, certain = self._ids(spelling)
        if part:
            ids = [f"{id}-{slug(part.name)}" for id in ids]
        count, stated = spelling.count or 1, spelling.count is not None
        if certain:
            return DeviceMatch(name, ids[0], count, (), stated)
        return DeviceMatch(name, None, count, tuple(sorted(ids)), stated)

    def _ids(self, spelling: Spelling) -> tuple[list[str], bool]:
        """The ids that fit, and whether the name settles on one."""
        words, memory_gb = _alias_key(spelling)
        alias = self._aliases.get((words, memory_gb)) or self._aliases.get((words, None))
        found = [Product(alias, alias, None)] if alias else meanings(spelling)
        ids = list(dict.fromkeys(id for meaning in found for id in self._fitting(meaning, spelling)))
        certain = all(isinstance(meaning, Product) for meaning in found)
        if spelling.cut_short and not alias:
            ids += [id for id in self._devices if id.startswith(tuple(f"{start}-" for start in ids))]
            # What was cut off could have been "Ti" or "Laptop", unless it is seen to be something else.
            certain = certain and spelling.has("gen[a-z]*|[0-9]*ed[a-z]*|sxm[0-9]?|pcie|hbm[0-9e]*|nvl")
        return ids, certain and len(ids) == 1

    def _fitting(self, meaning: Meaning, spelling: Spelling) -> list[str]:
        if not isinstance(meaning, Product):
            listed = [id for id in self._devices if meaning.pattern and re.fullmatch(meaning.pattern, id)]
            return [*meaning.ids, *listed]
        # A size is part of the id only where the catalogue lists it as a product of its own.
        sizes = self._sizes.get(meaning.id, {})
        for size, id in sizes.items():
            if spelling.memory_gb and abs(size - spelling.memory_gb) <= _SIZE_TOLERANCE * size:
                return [id]
        return list(sizes.values()) if len(sizes) > 1 and meaning.id not in self._devices else [meaning.id]


def explain_no_id(match: DeviceMatch) -> str:
    """Why a name gave no id, and what to write instead."""
    if len(match.name) > MAX_NAME_LENGTH:
        return f'the device name "{match.name[:40]}…" is over the limit of {MAX_NAME_LENGTH} characters'
    if match.candidates:
        return f'"{match.name}" does not say which device it is; write one of: {", ".join(match.candidates)}'
    return (
        f'"{match.name}" names no device that kurabe recognises; write the product\'s name, '
        'such as "RTX 4090", or add it to data/devices.yaml'
    )


def alias_key(name: str) -> tuple[str, float | None]:
    """What two aliases share when they are spellings of one name."""
    return _alias_key(read_spelling(name))


def _alias_key(spelling: Spelling) -> tuple[str, float | None]:
    return spelling.words.replace(" ", ""), spelling.memory_gb


@cache
def builtin_catalog() -> DeviceCatalog:
    return DeviceCatalog(read_builtin_specs())
