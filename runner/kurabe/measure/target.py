"""Which device a run measures, and its environment, from what the frameworks and the drivers see."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kurabe.catalog.devices import DeviceCatalog, explain_no_id
from kurabe.errors import InputError
from kurabe.machine.doctor import examine_machine
from kurabe.machine.gpus import Gpu, among, find_gpus
from kurabe.machine.host import describe_host
from kurabe.machine.links import describe_links
from kurabe.measure.protocol import Ready, VisibleDevice
from kurabe.measure.request import Request
from kurabe.records.run import Environment, Finding

_VENDORS = {"cuda": "nvidia", "rocm": "amd", "xpu": "intel", "mps": "apple"}


class GpuUnusableError(Exception):
    """There is a GPU, but no framework can use it. Measuring the CPU instead would only mislead."""

    def __init__(self, message: str, findings: Sequence[Finding]) -> None:
        super().__init__(message)
        self.findings = tuple(findings)


@dataclass(frozen=True)
class Target:
    environment: Environment
    findings: tuple[Finding, ...]
    # The cards to use, all of one model, by the framework's numbers. Empty on a CPU.
    cards: tuple[int, ...] = ()
    # The same cards as their driver knows them, where they could be matched.
    gpus: tuple[Gpu, ...] = ()
    # The frameworks that cannot use these cards.
    blind: tuple[str, ...] = ()

    @property
    def on_cpu(self) -> bool:
        return self.environment.backend == "cpu"

    def device_id(self, catalog: DeviceCatalog, stated: str | None) -> str:
        """The catalogue id. A name that the user states settles only what the reported one leaves open."""
        name, memory = self.environment.device_name, self.environment.memory_mib
        if self.on_cpu:
            return catalog.identify_cpu(name)
        dedicated_gb = memory / 1024 if memory and self.environment.backend != "mps" else None
        match = catalog.identify(name or "", dedicated_gb)
        chosen = catalog.require(stated, dedicated_gb).id if stated else match.id
        if chosen is None:
            raise InputError(f"{explain_no_id(match)}. Say which card this is with --device NAME")
        if match.id and chosen != match.id:
            raise InputError(f'--device is "{stated}", but the card here is {name}; leave --device out')
        return chosen


def find_target(request: Request, seen: Mapping[str, Ready]) -> Target:
    """`seen` is what a worker of each framework reported."""
    facts = [ready.facts for ready in seen.values()]
    host = describe_host().model_copy(
        update={
            "frameworks": {name: ready.facts.build() for name, ready in seen.items()},
            "libraries": {
                name: version for ready in seen.values() for name, version in ready.libraries.items()
            },
        }
    )
    sighted = next((ready for ready in seen.values() if ready.backend != "cpu"), None)
    if sighted is None:
        findings = examine_machine(facts).findings
        if not request.on_cpu:
            _refuse_silent_fallback(request, findings)
        return Target(host.model_copy(update={"backend": "cpu", "device_name": host.cpu}), findings)
    cards = _cards(sighted.visible, request.gpus)
    gpus = _as_the_driver_knows(sighted, cards)
    uuids = [gpu.uuid for gpu in gpus]
    first = sighted.visible[cards[0]]
    described = {
        "backend": sighted.backend,
        "device_name": first.name,
        "devices_present": sum(device.name == first.name for device in sighted.visible),
        "memory_mib": (gpus and gpus[0].name == first.name and gpus[0].memory_mib) or first.memory_mib,
        "power_limit_w": min((gpu.power_limit_w for gpu in gpus if gpu.power_limit_w), default=None),
        "driver": gpus[0].driver if gpus else None,
        "links": describe_links(uuids),
    }
    findings = examine_machine(facts, gpu_uuids=uuids or None).findings
    blind = tuple(name for name, ready in seen.items() if ready.backend == "cpu")
    return Target(host.model_copy(update=described), findings, cards, gpus, blind)


def _refuse_silent_fallback(request: Request, findings: Sequence[Finding]) -> None:
    card = next((gpu.name for gpu in find_gpus() if not gpu.integrated), None)
    # A card whose driver is broken shows only in the doctor's findings.
    if card or any(finding.level == "error" for finding in findings):
        message = f"the framework cannot use {card or 'the GPU'}; mend that, or measure the CPU: --device cpu"
        raise GpuUnusableError(message, findings)
    if request.wants_gpu:
        raise InputError("there is no GPU here; to measure the CPU, give --device cpu and no --gpu")


def _cards(visible: Sequence[VisibleDevice], wanted: Sequence[int]) -> tuple[int, ...]:
    listing = ", ".join(f"{index}: {device.name}" for index, device in enumerate(visible))
    if any(index >= len(visible) for index in wanted):
        raise InputError(f"--gpu names a card that is not here; choose from {listing}")
    if len({visible[index].name for index in wanted}) > 1:
        raise InputError(
            f"--gpu names cards of different models, and a run measures one; choose from {listing}"
        )
    return tuple(wanted or (index for index, device in enumerate(visible) if device.name == visible[0].name))


def _as_the_driver_knows(ready: Ready, cards: Sequence[int]) -> tuple[Gpu, ...]:
    """Match by id. Where the framework gives none, the order is trusted only if it sees every card."""
    known = [gpu for gpu in find_gpus() if gpu.vendor == _VENDORS[ready.backend]]
    by_id = [gpu for card in cards for gpu in known if among(gpu.uuid, [ready.visible[card].uuid or ""])]
    if by_id or len(known) != len(ready.visible):
        return tuple(by_id)
    return tuple(known[card] for card in cards)


def differences(stored: Environment, now: Environment) -> list[str]:
    """What has changed in a way that would make one run a mixture of two machines."""
    # A virtual machine's memory can grow while it runs.
    keys = [key for key in Environment.model_fields if key != "ram_gib"]
    before, after = _flat(stored.model_dump(include={*keys})), _flat(now.model_dump(include={*keys}))
    changed = [key for key in {**before, **after} if before.get(key) != after.get(key)]
    return [
        f"{key} was {before.get(key) or 'not there'}, and is {after.get(key) or 'not there'}"
        for key in changed
    ]


def _flat(tree: Mapping[str, object], prefix: str = "") -> dict[str, object]:
    flat: dict[str, object] = {}
    for key, value in tree.items():
        flat |= _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat
