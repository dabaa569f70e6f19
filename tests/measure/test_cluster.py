"""The first of torchrun's processes, and how it sees the others."""

from datetime import timedelta
from types import SimpleNamespace

import pytest

from kurabe.errors import InputError
from kurabe.measure import cluster
from kurabe.measure.protocol import Start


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


@pytest.mark.parametrize(("ranks", "sharing"), [(2, [2, 2]), (3, [2, 2, 1]), (4, [3, 3, 1, 3])])
def test_agents_on_one_machine_share_it(monkeypatch, ranks, sharing):
    hosts = {"host/1": "here", "host/2": "there", "host/3": "here"}
    store = SimpleNamespace(take=lambda queue, wait: hosts[queue])
    for name, value in {"TORCHELASTIC_RUN_ID": "a", "WORLD_SIZE": "4", "LOCAL_RANK": "0"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(cluster.socket, "gethostname", lambda: "here")
    monkeypatch.setattr(cluster, "_Store", lambda: store)
    monkeypatch.setattr(cluster, "LocalWorker", lambda start: start)
    monkeypatch.setattr(cluster, "_RemoteWorker", lambda _, start: start)
    leader = cluster.Leader(())
    starts = [leader.worker(Start(module="m", rank=rank, ranks=ranks)) for rank in range(ranks)]
    assert [start.ranks_on_machine for start in starts] == sharing
