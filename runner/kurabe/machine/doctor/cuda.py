"""Which NVIDIA card needs which CUDA, and which CUDA needs which driver.

The figures are those of NVIDIA's list of CUDA GPUs and of the CUDA toolkit's release notes.
"""

import re

from kurabe.machine.doctor.facts import Facts, Version, version

# The first match holds. Names are matched in lower case, with hyphens between words and before numbers.
_CAPABILITIES = (
    ("12.1", r"gb-10|dgx-spark"),
    ("12.0", r"rtx-50[5-9]0|rtx-pro-\d+|rtx-6000-d"),
    ("11.0", r"thor|jetson-t-[45]000"),
    ("10.3", r"g?b-300"),
    ("10.0", r"g?b-[12]00"),
    ("9.0", r"g?h-(100|200|800|20)"),
    ("8.9", r"rtx-40[5-9]0|\d+e?-?(sff-)?ada|l-(2|4|20|40s?)"),
    ("8.7", r"orin"),
    ("8.6", r"rtx-(30[5-9]0|2050)|rtx-a-\d+|a-(2|10g?|16|40|[2456]000|[45]500)|mx-570"),
    ("8.0", r"a-(30|100|800)"),
    (
        "7.5",
        r"rtx-20[678]0|gtx-16[356]0|titan-rtx|quadro-rtx|rtx-[3468]000|t-(4g?|10|[456]\d0|[12]\d00)|mx-[45]50",
    ),
    ("7.2", r"xavier"),
    ("7.0", r"g?v-100s?|titan-v"),
    ("6.2", r"jetson-tx-2"),
    ("6.1", r"gtx?-10[1-8]0|titan-xp|titan-x-pascal|p-(4|40|[46]\d0|[1-6]\d00)|mx-(150|2[35]0|3[35]0)"),
    ("6.0", r"g?p-100"),
    ("5.3", r"jetson-(nano|tx-1)"),
    ("5.2", r"gtx-9[5-8]0(?!m)|gtx-titan-x|titan-x-maxwell|m-(4|6|40|60|[2456]000)"),
    ("5.0", r"gtx-7(45|50)|gtx-9[56]0m|m-10|mx-1[13]0"),
    ("3.7", r"k-80"),
    ("3.5", r"k-(20|40)[cmx]?|gtx-780|titan-(black|z)"),
    ("3.0", r"k-(10|520)|gtx-(6[5-9]0|7[67]0)"),
)
# The first public toolkit whose compiler knows each capability, from the release history of the PTX ISA.
_FIRST_CUDA: dict[Version, Version] = {
    (5, 0): (6, 0),
    (5, 2): (6, 5),
    (5, 3): (7, 0),
    (6, 0): (8, 0),
    (7, 0): (9, 0),
    (7, 2): (9, 1),
    (7, 5): (10, 0),
    (8, 0): (11, 0),
    (8, 6): (11, 1),
    (8, 7): (11, 4),
    (8, 9): (11, 8),
    (9, 0): (11, 8),
    (10, 0): (12, 8),
    (10, 3): (12, 9),
    (11, 0): (13, 0),
    (12, 0): (12, 8),
    (12, 1): (12, 9),
}
# From each toolkit on, the oldest capability that it still builds for.
_OLDEST_CAPABILITY: dict[Version, Version] = {(11, 0): (3, 5), (12, 0): (5, 0), (13, 0): (7, 5)}
# The first driver branch that runs each CUDA. Since 11.0, one driver runs every release of the same major.
_FIRST_DRIVER: dict[Version, int] = {
    (8, 0): 367,
    (9, 0): 384,
    (9, 1): 390,
    (9, 2): 396,
    (10, 0): 410,
    (10, 1): 418,
    (10, 2): 440,
    (11, 0): 450,
    (12, 0): 525,
    (13, 0): 580,
}


def capability_of(name: str) -> str | None:
    """The compute capability of a card, from its name or its id."""
    words = re.sub(r"[^a-z0-9]+|(?<=[a-z])(?=\d)|(?<=\d)(?=ti|super|d\b)", "-", name.lower())
    return next((cc for cc, pattern in _CAPABILITIES if re.search(rf"\b(?:{pattern})\b", words)), None)


def _from_table(table: dict[Version, Version], key: Version) -> Version:
    return max(((entry, value) for entry, value in table.items() if entry <= key), default=((), ()))[1]


def first_cuda(capability: Version) -> Version:
    """The first toolkit that builds for exactly this capability."""
    return _from_table(_FIRST_CUDA, capability)


def first_cuda_that_runs(capability: Version) -> Version:
    """The first toolkit whose machine code this card runs: that for an earlier card of its generation."""
    return first_cuda((capability[0], 0))


def oldest_capability(cuda: Version) -> Version:
    return _from_table(_OLDEST_CAPABILITY, cuda)


def _driver_step(cuda: Version) -> Version:
    return (cuda[0], 0) if cuda >= (11, 0) else cuda


def driver_needed(cuda: Version) -> int | None:
    return _FIRST_DRIVER.get(_driver_step(cuda))


def driver_cannot_run(facts: Facts, cuda: Version) -> bool:
    if limit := version(facts.driver_cuda):
        return limit < _driver_step(cuda)
    driver, needed = version(facts.driver), driver_needed(cuda)
    return bool(driver and needed and driver[0] < needed)
