"""Where the library reports its progress and its remarks."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[int], object]


class Progress:
    """Reports nothing. Subclass it to show progress your own way."""

    def say(self, message: str) -> None:
        """A remark for the user: a summary, a caveat, or why a result is empty."""

    @contextmanager
    def task(self, description: str, total: int | None = None, unit: str = "it") -> Iterator[Advance]:
        """Yields a function to call with the units just finished. The unit "B" means bytes."""
        yield lambda _: None


class ShownProgress(Progress):
    """Remarks on stderr; bars with the time left in a terminal or a notebook."""

    def say(self, message: str) -> None:
        from tqdm import tqdm

        tqdm.write(message, file=sys.stderr)

    @contextmanager
    def task(self, description: str, total: int | None = None, unit: str = "it") -> Iterator[Advance]:
        from tqdm import tqdm

        # Text bars need no widgets, so they work in every notebook front end.
        watched = sys.stderr.isatty() or "ipykernel" in sys.modules
        with tqdm(
            desc=description, total=total, unit=unit, unit_scale=unit == "B", leave=False, disable=not watched
        ) as bar:
            yield bar.update
