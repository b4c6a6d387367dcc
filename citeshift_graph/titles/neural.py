"""Titles as vectors of a sentence model, run through ONNX."""

import os
from collections import defaultdict
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from citeshift_graph.errors import InputError, ServerError
from citeshift_graph.paths import expanded
from citeshift_graph.progress import Progress

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # so that published numbers can be repeated
_FILES = ("tokenizer.json", "onnx/model.onnx")
_MOST_TOKENS = 256
_BATCH = 32


def canonical(model: str | os.PathLike[str]) -> str:
    """A folder by its full path, so that a saved setting holds from any directory; else a name on the hub."""
    folder = expanded(model)
    return str(folder.resolve()) if folder.exists() else str(model)


def _in_folder(folder: Path) -> list[Path]:
    tokenizer, network = (folder / name for name in _FILES)
    files = [tokenizer, network if network.is_file() else folder / network.name]
    if not all(file.is_file() for file in files):
        raise InputError(
            f"--model {folder} is not a folder with tokenizer.json and model.onnx (or onnx/model.onnx). "
            f"Name such a folder, or a model on the Hugging Face hub such as {DEFAULT_MODEL}."
        )
    return files


def _from_hub(name: str, progress: Progress) -> list[Path]:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    revision = _DEFAULT_REVISION if name == DEFAULT_MODEL else None
    try:
        if not try_to_load_from_cache(name, _FILES[-1], revision=revision):
            progress.say(f"Downloading {name} from the Hugging Face hub, once.")
        return [Path(hf_hub_download(name, file, revision=revision)) for file in _FILES]
    except Exception as error:  # The hub's client raises those of its HTTP library too.
        raise ServerError(
            f"{name} is no folder, and the Hugging Face hub did not supply {' and '.join(_FILES)} for it "
            f"({type(error).__name__}). Check the name and the connection, or give --model a folder."
        ) from error


class Encoder:
    def __init__(self, model: str, progress: Progress) -> None:
        """`model` is a folder or a name on the Hugging Face hub."""
        if not all(map(find_spec, ["onnxruntime", "tokenizers", "huggingface_hub"])):
            raise InputError(
                "The measure `neural` needs ONNX Runtime: install citeshift with the `neural` extra."
            )
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # Otherwise it reports to its makers.
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        place = Path(canonical(model))
        tokenizer_file, network_file = (
            _in_folder(place) if place.is_absolute() else _from_hub(model, progress)
        )
        try:
            tokenizer = Tokenizer.from_file(str(tokenizer_file))
            tokenizer.padding, tokenizer.truncation = None, Truncation(_MOST_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._network = onnxruntime.InferenceSession(
                str(network_file), providers=["CPUExecutionProvider"]
            )
            self._width = self._embed([self._tokenizer.encode("title").ids]).shape[1]
        except Exception as error:  # Neither library has a root error of its own.
            raise InputError(
                f"--model {model} cannot be run as a sentence model ({error}). Download it again."
            ) from error
        self._progress = progress

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        """One row a text, of length 1. Only texts of one length share a batch, so none is ever padded."""
        ids = [self._tokenizer.encode(text).ids for text in texts]
        by_length = defaultdict(list)
        for row, text_ids in enumerate(ids):
            by_length[len(text_ids)].append(row)
        found = np.empty((len(texts), self._width), np.float32)
        with self._progress.task("Encoding titles", len(texts), "title") as advance:
            for rows in by_length.values():
                for start in range(0, len(rows), _BATCH):
                    batch = rows[start : start + _BATCH]
                    found[batch] = self._embed([ids[row] for row in batch])
                    advance(len(batch))
        return found

    def _embed(self, batch: list[list[int]]) -> np.ndarray:
        ids = np.array(batch, np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._network.run(None, {put.name: feed[put.name] for put in self._network.get_inputs()})[0]
        mean = states.mean(axis=1)
        return mean / np.linalg.norm(mean, axis=1, keepdims=True)
