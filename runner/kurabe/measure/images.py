"""The JPEG files that real input reads: the user's, or generated ones."""

import hashlib
import math
import os
import random
from pathlib import Path

from PIL import Image

from kurabe.errors import InputError

# More would only lengthen the listing: a case reads far fewer.
_MAX_FILES = 200_000
_GENERATED_FILES = 256
# A few broken files are passed over. Many would slow the input, so a sample is looked at first.
_SAMPLE = 100
_MAX_BROKEN_SHARE = 0.1
_NAMED = 3
# What both frameworks decode. MPO is the JPEG of many cameras, and ImageNet has a PNG under that name.
_FORMATS = ("JPEG", "MPO", "PNG")
DECODING_ERRORS = (OSError, SyntaxError, ValueError, Image.DecompressionBombError)
# A typical ImageNet photograph. With this much grain a file is about as large too, near 110 kB.
_SIZE = (500, 375)
_GRAIN = 0.18
_QUALITY = 92

# The usual ImageNet augmentation and normalisation, on the scale of 0 to 255.
CROP_AREA = (0.08, 1.0)
CROP_ASPECT = (3 / 4, 4 / 3)
MEAN = (123.675, 116.28, 103.53)
DEVIATION = (58.395, 57.12, 57.375)


def jpeg_files(folder: Path) -> list[str]:
    """The JPEG files in a folder and below it, in a fixed order."""
    if not folder.is_dir():
        raise InputError(f"there is no folder {folder}; name a folder of photographs with --images")
    found: list[str] = []
    for parent, folders, names in os.walk(folder):
        folders.sort()
        # macOS leaves a hidden twin beside each file on a foreign disk, and it is no picture.
        found += (
            f"{parent}{os.sep}{name}"
            for name in sorted(names)
            if name.lower().endswith((".jpg", ".jpeg")) and not name.startswith(".")
        )
        if len(found) >= _MAX_FILES:
            break
    if not found:
        raise InputError(f"{folder} holds no .jpg or .jpeg file; name a folder of photographs with --images")
    return found[:_MAX_FILES]


def identify_folder(folder: Path) -> str:
    """A few characters that tell one set of pictures from another, or a refusal if many are broken."""
    files = jpeg_files(folder)
    sample = files[:: math.ceil(len(files) / _SAMPLE)]
    sizes = {path: _size_if_sound(path) for path in sample}
    broken = [path for path, size in sizes.items() if size is None]
    if len(broken) > _MAX_BROKEN_SHARE * len(sample):
        raise InputError(
            f"{len(broken)} of {len(sample)} pictures tried cannot be decoded, such as "
            f"{', '.join(broken[:_NAMED])}; take the broken ones out of the folder"
        )
    return hashlib.sha256(repr((len(files), list(sizes.values()))).encode()).hexdigest()[:6]


def _size_if_sound(path: str) -> int | None:
    try:
        with Image.open(path) as picture:
            # The smallest scale reads the whole file in a fraction of the time.
            picture.draft(None, (1, 1))
            picture.load()
            return Path(path).stat().st_size if picture.format in _FORMATS else None
    except DECODING_ERRORS:
        return None


def generate_images(folder: Path) -> Path:
    """Fill `folder` with the same pictures every time: soft shapes under grain."""
    for index in range(_GENERATED_FILES):
        path = folder / f"{index:03}.jpg"
        if not path.exists():
            noise = random.Random(index)
            shapes = Image.frombytes("RGB", (12, 9), noise.randbytes(12 * 9 * 3))
            grain = Image.frombytes("RGB", _SIZE, noise.randbytes(_SIZE[0] * _SIZE[1] * 3))
            picture = Image.blend(shapes.resize(_SIZE, Image.Resampling.BICUBIC), grain, _GRAIN)
            partial = path.with_suffix(f".{os.getpid()}")
            picture.save(partial, "JPEG", quality=_QUALITY, subsampling=0)
            partial.replace(path)
    return folder
