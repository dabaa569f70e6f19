"""Where a user's model comes from, and the workload that it makes. Nothing here runs their code."""

import ast
import inspect
import os
import re
import sys
import tokenize
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from kurabe.catalog.workloads import Workload
from kurabe.errors import InputError, Problem, unknown_name

# What a worker calls the user's file.
MODULE = "_kurabe_own_model"
_MAX_FILE_BYTES = 2**20
_HUB_NAME = re.compile(r"(?:\w[\w.-]{0,95}/)?\w[\w.-]{0,95}", re.ASCII)
_NEEDS = {"file": (), "timm": ("timm",), "hf": ("transformers",)}
# On a GPU and on a CPU. Nothing is known of a model's size when its cases are planned.
_BATCHES = {"file": (32, 4), "timm": (64, 4), "hf": (4, 2)}


@dataclass(frozen=True)
class ModelSource:
    kind: Literal["file", "timm", "hf"]
    # An absolute path, or a name in timm or on the hub.
    location: str
    # What is published: it holds no folder.
    name: str
    framework: str = "torch"
    function: str = ""
    # The line to blame for what the function returns.
    line: int | None = None


@dataclass(frozen=True)
class Own:
    """A user's model. Until a worker has built it, it has no digest, no parameters and no size."""

    source: ModelSource
    digest: str = ""
    trainable: int = 0
    parameters: int = 0
    unit: str = "examples/s"
    input_size: int = 0
    classes: int = 0

    @cached_property
    def name(self) -> str:
        # `--help` imports this module, and must not wait for the records.
        from kurabe.records.own_model import workload_stem

        return "-".join(filter(None, [workload_stem(self.source.name), self.digest]))

    @cached_property
    def workload(self) -> Workload:
        gpu_batch, cpu_batch = _BATCHES[self.source.kind]
        return _OwnWorkload(
            own=self,
            name=self.name,
            title=self.source.name,
            kind="language" if self.unit == "tokens/s" else "image",
            input_size=self.input_size,
            parameters=self.trainable,
            train_gflop=0,
            infer_gflop=None,
            classes=self.classes,
            gpu_batch=gpu_batch,
            cpu_batch=cpu_batch,
            needs=_NEEDS[self.source.kind],
            # The model itself says what it cannot take.
            sizes=range(10**9),
        )


@dataclass(frozen=True, kw_only=True)
class _OwnWorkload(Workload):
    own: Own

    @property
    def unit(self) -> str:
        return self.own.unit

    @property
    def frameworks(self) -> tuple[str, ...]:
        return (self.own.source.framework,)

    @property
    def phases(self) -> tuple[str, ...]:
        return ("train", "infer")


def is_own(workload: str) -> bool:
    return ":" in workload or workload.lower().endswith(".py")


def function_address(function: object) -> str:
    """`FILE.py:FUNCTION` for a function. It is measured in another process, which runs its file afresh."""
    if hasattr(function, "state_dict") or hasattr(function, "trainable_weights"):
        raise InputError("that is a model; give a function that returns the model, its inputs and targets")
    plain = inspect.unwrap(function) if inspect.isfunction(function) else None
    file = plain.__code__.co_filename if plain else ""
    if not (plain and plain.__qualname__.isidentifier() and file.endswith(".py") and Path(file).is_file()):
        cure = "define it at the top level of a .py file (in a notebook, with %%writefile)"
        raise InputError(
            f"{getattr(function, '__name__', 'this')} cannot be found by another process; {cure}"
        )
    return f"{file}:{plain.__name__}"


def read_own(text: str, frameworks: tuple[str, ...] = ()) -> Own:
    """From what was typed. `frameworks` are those that were asked for, if any."""
    if MODULE in sys.modules:
        raise InputError('this file is being measured; call kurabe.run under `if __name__ == "__main__":`')
    source = _source(text, frameworks)
    if frameworks and source.framework not in frameworks:
        raise InputError(f"{source.name} is a {source.framework} model; leave --framework out")
    return Own(source)


def _source(text: str, frameworks: tuple[str, ...]) -> ModelSource:
    prefix, _, name = text.partition(":")
    if prefix.lower() == "timm":
        if not re.fullmatch(r"\w[\w.-]{0,199}", name, re.ASCII):
            raise InputError(
                f'--workload is "{text[:100]}"; name a model of timm, such as timm:convnext_tiny'
            )
        return ModelSource("timm", name.lower(), f"timm:{name.lower()}")
    if prefix.lower() == "hf":
        return _configuration(name)
    file, _, function = text.rpartition(":")
    if text.lower().endswith(".py"):
        raise InputError(f'--workload is "{text[:200]}"; add the function to call, as in model.py:build')
    if not file.lower().endswith(".py"):
        raise InputError(f'--workload is "{text[:200]}"; write FILE.py:FUNCTION, timm:NAME or hf:NAME')
    return _function(Path(file).expanduser(), function, frameworks)


def _configuration(name: str) -> ModelSource:
    path = Path(name[:1000]).expanduser()
    if name and os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        file = path / "config.json" if path.is_dir() else path
        if not file.is_file() or file.suffix != ".json":
            raise InputError(Problem("has no config.json; name the folder that holds the model's", path))
        label = file.resolve().parent.name if file.name == "config.json" else file.stem
        return ModelSource("hf", str(file.absolute()), f"hf:{label}")
    if not _HUB_NAME.fullmatch(name):
        cure = "name a folder with a config.json, or a model such as hf:openai-community/gpt2"
        raise InputError(f'"{name[:200]}" is neither a folder nor a name on the Hugging Face Hub; {cure}')
    return ModelSource("hf", name, f"hf:{name}")


def _function(path: Path, function: str, frameworks: tuple[str, ...]) -> ModelSource:
    if not os.path.isfile(path):  # noqa: PTH113
        raise InputError(Problem("there is no such file; check the path", path))
    if path.stat().st_size > _MAX_FILE_BYTES:
        raise InputError(Problem(f"is over the limit of {_MAX_FILE_BYTES:,} bytes; split it", path))
    try:
        tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError, RecursionError) as error:
        message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        raise InputError(Problem(message, path, getattr(error, "lineno", None))) from None
    defined = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    # An import or an assignment may bind it too, which only running the file shows.
    if not (function.isidentifier() and re.search(rf"\b{function}\b|import \*", python_text(path))):
        raise InputError(Problem(unknown_name("function", function[:100], defined), path))
    imported = _imported(tree)
    is_keras = bool(imported & {"keras", "tensorflow"}) and "torch" not in imported
    framework = frameworks[0] if len(frameworks) == 1 else "tensorflow" if is_keras else "torch"
    line = _result_line(defined[function]) if function in defined else None
    return ModelSource("file", str(path.absolute()), f"{path.name}:{function}", framework, function, line)


def python_text(path: Path) -> str:
    """As Python reads it, so line ends and a byte-order mark do not make another model."""
    with tokenize.open(path) as file:
        return file.read()


def _imported(tree: ast.AST) -> set[str]:
    names = [alias.name for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module or "" for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[0] for name in names}


def _result_line(function: ast.FunctionDef) -> int:
    last = function.body[-1]
    return last.lineno if isinstance(last, ast.Return) else function.lineno
