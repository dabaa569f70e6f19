"""Real input: JPEG files through tf.data, with the usual crop and flip."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tensorflow as tf

from kurabe.catalog.workloads import Workload
from kurabe.measure import images
from kurabe.measure.backends.interface import SEED

# A fixed depth, so that it can be drained before timing.
_PREFETCH = 2


def photographs(folder: Path, workload: Workload, batch: int, strategy: Any) -> Iterator[Any]:
    """An endless supply of batches of bytes, one for each replica at a time."""
    files = images.jpeg_files(folder)
    labels = tf.range(len(files), dtype=tf.int64) % workload.classes

    def load(path: Any, label: Any) -> tuple[Any, Any]:
        picture = tf.io.decode_jpeg(tf.io.read_file(path), channels=3)
        corner, extent, _ = tf.image.sample_distorted_bounding_box(
            tf.shape(picture),
            tf.zeros([1, 0, 4]),
            min_object_covered=0,
            aspect_ratio_range=images.CROP_ASPECT,
            area_range=images.CROP_AREA,
            use_image_if_no_bounding_boxes=True,
        )
        resized = tf.image.resize(tf.slice(picture, corner, extent), [workload.input_size] * 2)
        flipped = tf.image.random_flip_left_right(tf.cast(resized, tf.uint8))
        return tf.ensure_shape(flipped, [workload.input_size, workload.input_size, 3]), label

    dataset = (
        tf.data.Dataset.from_tensor_slices((files, labels))
        .shuffle(len(files), seed=SEED)
        .repeat()
        .map(load, num_parallel_calls=tf.data.AUTOTUNE, deterministic=False)
        .ignore_errors()
        .batch(batch, drop_remainder=True)
        .prefetch(_PREFETCH)
    )
    batches: Iterator[Any] = iter(strategy.distribute_datasets_from_function(lambda _: dataset))
    # Batches that were waiting in the queue would hide a slow pipeline.
    for _ in itertools.islice(batches, _PREFETCH):
        pass
    return batches
