import pytest

from kurabe.machine.host import describe_host
from kurabe.measure.threads import thread_limits


@pytest.mark.parametrize(
    ("value", "limits"),
    [("4", ("OMP_NUM_THREADS=4",)), (" 04,2", ("OMP_NUM_THREADS=4",))]
    + [(value, ()) for value in ("8", "16", "0", "", "-1", "many", "9" * 5000)],
)
def test_only_fewer_threads_than_processors_is_a_limit(monkeypatch, value, limits):
    monkeypatch.delenv("MKL_NUM_THREADS", raising=False)
    monkeypatch.setenv("OMP_NUM_THREADS", value)
    assert thread_limits("torch", 8) == limits


def test_each_framework_heeds_its_own_variable(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setenv("TF_NUM_INTRAOP_THREADS", "2")
    assert thread_limits("tensorflow", 8) == ("TF_NUM_INTRAOP_THREADS=2",)


@pytest.mark.parametrize(("cards", "variant"), [([], "OMP_NUM_THREADS=1"), (["NVIDIA H200"], None)])
def test_a_limit_is_a_variant_of_a_cpu_only(rig, monkeypatch, cards, variant):
    host = describe_host().model_copy(update={"cpu_threads": 8})
    monkeypatch.setattr("kurabe.measure.target.describe_host", lambda: host)
    done = rig.run("--workload cifar10 --mode eager", cards=cards, omp_num_threads="1")
    assert [row["variant"] for row in done.json] == [variant]
