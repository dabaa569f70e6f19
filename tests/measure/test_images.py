"""Real input from a folder of the user's."""

import pytest
from PIL import Image

from kurabe.catalog.workloads import WORKLOADS
from kurabe.records.stored import read_runs

REAL = "--device cpu --workload cifar10 --input real"


@pytest.fixture
def folder(tmp_path):
    """`folder(name, count, size)` is white pictures, the first `cut` of them cut short."""

    def make(name, count, size=64, cut=0):
        (tmp_path / name).mkdir()
        for index in range(count):
            path = tmp_path / name / f"{index:02}.jpg"
            Image.new("RGB", (size, size), "white").save(path)
            if index < cut:
                path.write_bytes(path.read_bytes()[: -20 if index else 0])
        return tmp_path / name

    return make


def test_each_folder_is_a_variant_of_its_own_wherever_it_lies(rig, folder):
    folders = [folder("small", 3), folder("large", 3, 640), folder("copy", 3)]
    runs = [rig.run(f"{REAL} --input synthetic --images {path} --dry-run").json for path in folders]
    small, large, copy = ({row["input"]: row["variant"] for row in rows} for rows in runs)
    assert small == copy != large
    assert small["real"].startswith("own images ")
    assert small["synthetic"] is None


def test_a_run_resumes_only_on_the_pictures_that_it_began_with(rig, folder):
    small, large = folder("small", 3), folder("large", 3, 640)
    rows = rig.run(f"{REAL} --batch 8,16 --images {small}").json
    (stored,) = read_runs(rig.site)
    path = stored.folder / "results.csv"
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:2]))
    hint = rig.kurabe("results", "--site", rig.site.root).err
    assert f"--resume {stored.id} --images FOLDER" in " ".join(hint.split())
    for flags in ("", f"--images {large}"):
        refused = rig.run(f"--resume {stored.id} {flags}")
        assert (refused.code, "name the same folder" in refused.err) == (2, True)
    resumed = rig.run(f"--resume {stored.id} --images {small}").json
    assert [row["variant"] for row in resumed] == [row["variant"] for row in rows]
    assert rows[0]["variant"].startswith("own images ")
    assert "finished already" in rig.run(f"--resume {stored.id}").err


def test_a_folder_without_photographs_is_refused(rig, folder):
    done = rig.run(f"{REAL} --images {folder('empty', 0)}")
    assert (done.code, "holds no .jpg" in done.err) == (2, True)


def test_a_folder_with_many_broken_pictures_is_refused_with_their_names(rig, folder):
    done = rig.run(f"{REAL} --images {folder('broken', 19, cut=2)}")
    assert (done.code, read_runs(rig.site), rig.workers) == (2, [], [])
    assert [name for name in ("00.jpg", "01.jpg", "02.jpg") if name in done.err] == ["00.jpg", "01.jpg"]
    assert rig.run(f"{REAL} --images {folder('nearly-sound', 20, cut=2)} --dry-run").code == 0


def test_pytorch_passes_over_broken_pictures(folder, needs):
    needs("torch", "torchvision")
    from kurabe.measure.backends.torch.feed import _Photographs
    from kurabe.measure.images import jpeg_files

    files = jpeg_files(folder("some", 3, cut=2))
    assert [int(_Photographs(files, WORKLOADS["cifar10"])[i][0].min()) for i in range(3)] == [255] * 3
    with pytest.raises(OSError, match="no picture"):
        _Photographs(files[:2], WORKLOADS["cifar10"])[1]


def test_tensorflow_passes_over_broken_pictures(folder, needs):
    needs("tensorflow")
    import tensorflow as tf

    from kurabe.measure.backends.tensorflow.feed import photographs

    batches = photographs(folder("some", 3, cut=2), WORKLOADS["cifar10"], 6, tf.distribute.get_strategy())
    pixels = next(batches)[0].numpy()
    assert (pixels.shape, pixels.min() >= 254) == ((6, 24, 24, 3), True)
