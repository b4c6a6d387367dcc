"""The folder that holds one project's store, and the cache that all homes share."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from citeshift_graph.errors import InputError, ServerError
from citeshift_graph.paths import expanded

MARKER = "citeshift-home.txt"
# What a file manager or a fresh volume leaves in a folder that its user thinks of as empty.
LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", "lost+found", ".gitkeep"}


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def locate(cls, path: Path | str | None = None) -> "Home":
        """The given folder, else CITESHIFT_HOME, else one in the user's data folder. Creates nothing."""
        chosen = path or os.environ.get("CITESHIFT_HOME") or platformdirs.user_data_path("citeshift") / "home"
        return cls(expanded(chosen).resolve())

    @property
    def scratch(self) -> Path:
        """For files that may be deleted whenever citeshift is not running."""
        return self.path / "scratch"

    @property
    def data(self) -> Path:
        return self.path / "data"

    @property
    def password_file(self) -> Path:
        return self.path / "password"

    @property
    def log(self) -> Path:
        return self.path / "logs" / "console.log"

    @property
    def exists(self) -> bool:
        return (self.path / MARKER).is_file()

    def command(self, words: str) -> str:
        """A command line for this home, to show in a message."""
        option = "" if self == Home.locate() else f" --home {shlex.quote(str(self.path))}"
        return f"citeshift {words}{option}"

    def create(self) -> None:
        """Makes the folder a home that only its owner can read, unless it holds other files."""
        with writing_to(self.path, "--home"):
            self.path.mkdir(parents=True, exist_ok=True)
            # Work on another server leaves a scratch folder here, and nothing else.
            names = {entry.name for entry in self.path.iterdir()} - LITTER - {self.scratch.name}
            if names and not self.exists:
                raise InputError(
                    f"{self.path} holds other files and is not a citeshift home. "
                    f"Give --home a new or empty folder, such as {self.path / 'citeshift'}."
                )
            self.path.chmod(0o700)
            if not self.exists:
                (self.path / MARKER).write_text("This folder holds a citeshift graph and its server.\n")
            self.scratch.mkdir(exist_ok=True)


def cache_folder() -> Path:
    """Where downloads are kept, once for all homes."""
    chosen = os.environ.get("CITESHIFT_CACHE") or platformdirs.user_cache_path("citeshift")
    return expanded(chosen).resolve()


@contextmanager
def writing_to(place: Path, setting: str) -> Iterator[None]:
    """Turns the system's refusal to write into a message that names the setting to change."""
    try:
        yield
    except OSError as error:
        raise ServerError(
            f"Cannot write to {place}: {error.strerror or error}. Fix that, or give {setting} another place."
        ) from error
