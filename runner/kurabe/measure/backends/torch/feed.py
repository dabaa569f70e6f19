"""Real input: JPEG files through a DataLoader, with the usual crop and flip."""

import contextlib
import itertools
import random
from collections.abc import Iterator
from pathlib import Path

import torch
from PIL import Image
from torch import Tensor
from torch.utils.data import DataLoader, Dataset
from torchvision import transforms

from kurabe.catalog.workloads import Workload
from kurabe.machine.host import describe_host
from kurabe.measure import images
from kurabe.measure.backends.interface import SEED
from kurabe.measure.backends.torch.devices import Device
from kurabe.measure.backends.torch.networks.task import Task
from kurabe.measure.lifetime import die_with_parent

# Each worker holds two batches in shared memory, and more than this rarely feeds one device faster.
_MAX_WORKERS = 16
_PREFETCH = 2


class _Photographs(Dataset[tuple[Tensor, int]]):
    def __init__(self, files: list[str], workload: Workload) -> None:
        self.files = files
        self._classes = workload.classes
        self._augment = transforms.Compose(
            [
                transforms.RandomResizedCrop(workload.input_size, images.CROP_AREA, images.CROP_ASPECT),
                transforms.RandomHorizontalFlip(),
                transforms.PILToTensor(),
            ]
        )

    def __getitem__(self, index: int) -> tuple[Tensor, int]:
        """That picture or, if it is broken, the next one that is not."""
        for position in itertools.chain(range(index, len(self.files)), range(index)):
            with contextlib.suppress(*images.DECODING_ERRORS), Image.open(self.files[position]) as picture:
                return self._augment(picture.convert("RGB")), position % self._classes
        raise OSError("no picture in the folder can be decoded")


class Feed:
    """Bytes cross to the device, which normalises them, as tuned training scripts have it."""

    def __init__(self, folder: Path, workload: Workload, batch: int, device: Device) -> None:
        start = device.start
        threads = (describe_host().cpu_threads or 1) // start.ranks_on_machine
        self.workers = max(1, min(_MAX_WORKERS, threads - 1))
        photographs = _Photographs(images.jpeg_files(folder), workload)
        loader = DataLoader(
            photographs,
            batch_size=batch,
            sampler=_endless(len(photographs.files), SEED + start.rank),
            num_workers=self.workers,
            prefetch_factor=_PREFETCH,
            pin_memory=device.kind in ("cuda", "rocm", "xpu"),
            worker_init_fn=die_with_parent,
        )
        self._batches = iter(loader)
        self._mean = torch.tensor(images.MEAN, device=device.handle).view(1, 3, 1, 1)
        self._deviation = torch.tensor(images.DEVIATION, device=device.handle).view(1, 3, 1, 1)
        # Batches that were waiting in the queue would hide a slow loader.
        for _ in itertools.islice(self._batches, self.workers * _PREFETCH):
            pass

    def load_into(self, task: Task) -> None:
        pixels, labels = (tensor.to(self._mean.device, non_blocking=True) for tensor in next(self._batches))
        task.load((pixels - self._mean) / self._deviation, labels)


def _endless(count: int, seed: int) -> Iterator[int]:
    choice = random.Random(seed)
    while True:
        yield choice.randrange(count)
