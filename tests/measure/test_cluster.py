"""The first of torchrun's processes, when the others do not come."""

from datetime import timedelta

import pytest

from kurabe.errors import InputError
from kurabe.measure import cluster


def test_a_process_that_never_reports_is_named(needs, monkeypatch):
    needs("torch")
    import torch.distributed as dist

    agent = dist.TCPStore("127.0.0.1", 0, is_master=True, wait_for_workers=False)
    variables = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": agent.port, "RANK": 0, "WORLD_SIZE": 2}
    for name, value in (
        variables | {"TORCHELASTIC_RUN_ID": "a", "TORCHELASTIC_USE_AGENT_STORE": True}
    ).items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setattr(cluster, "_MEETING_TIMEOUT", timedelta(seconds=1))
    with pytest.raises(InputError, match="process 1 never reported"):
        cluster.Leader(())
