"""From a worker's windows to a row."""

import pytest

from kurabe.machine.telemetry import Telemetry
from kurabe.measure.case import PlannedCase
from kurabe.measure.protocol import Timed
from kurabe.measure.recording import Labels, timed_result
from kurabe.measure.timing import Window


@pytest.mark.parametrize(("fastest", "flagged"), [(90, True), (110, False)])
def test_a_loss_to_input_is_flagged_only_beyond_the_interval(fastest, flagged):
    case = PlannedCase("cifar10", "torch", "train", "fp32", "real", "eager", 1, 1)
    windows = [Window(n, steps, 1.0, 1.0) for n, steps in enumerate([80] * 5 + [fastest], 1)]
    timed = Timed(windows=windows, started=0, ended=6, setup_seconds=1, first_loss=2, resident_rate=100)
    result, _ = timed_result(case, Labels(), [timed], Telemetry())
    assert (result.input_loss, "input-bound" in result.flags) == (0.2, flagged)
