import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from citeshift_graph import CiteshiftError, InputError, StoreError
from citeshift_graph.graph.database import Database
from citeshift_graph.progress import Progress
from citeshift_graph.server import settings, swap
from citeshift_graph.server.address import Address
from citeshift_graph.server.home import Home
from citeshift_graph.server.own import OwnServer


def test_the_argument_outranks_the_variable(tmp_path, monkeypatch):
    monkeypatch.setenv("CITESHIFT_HOME", str(tmp_path / "named"))
    assert Home.locate(None).path == tmp_path / "named"
    assert Home.locate(tmp_path / "given").path == tmp_path / "given"


def test_a_home_is_private_and_can_be_opened_again(tmp_path):
    (tmp_path / ".DS_Store").touch()
    (tmp_path / "scratch" / "spool").mkdir(parents=True)
    tmp_path.chmod(0o755)
    home = Home.locate(tmp_path)
    home.create()
    home.create()
    assert home.scratch.is_dir()
    assert tmp_path.stat().st_mode & 0o777 == 0o700


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    tmp_path.chmod(0o755)
    server = OwnServer(Home.locate(tmp_path), Progress())
    with pytest.raises(InputError, match="holds other files"):
        server.start()
    assert not server.stop()
    assert not server.status()["running"]
    assert [file.name for file in tmp_path.iterdir()] == ["thesis.tex"]
    assert tmp_path.stat().st_mode & 0o777 == 0o755


def test_a_file_is_no_home(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CiteshiftError, match="--home"):
        Home.locate(tmp_path / "file").create()


def test_a_tilde_that_names_no_user_is_part_of_the_name():
    assert Home.locate("~no such user").path == Path.cwd() / "~no such user"


def test_a_password_in_the_uri_is_refused_unseen():
    with pytest.raises(CiteshiftError, match="NEO4J_PASSWORD") as refusal:
        Database(Address("neo4j://neo4j:secret@127.0.0.1:1", "neo4j", "", None))
    assert "secret" not in str(refusal.value)


def test_what_a_killed_writer_left_is_gone_before_the_next_looks_for_space(tmp_path):
    server = OwnServer(Home(tmp_path), Progress())
    server.home.create()
    (server.home.scratch / "neo4j-import-killed").mkdir()
    with server.write_lock():
        assert not list(server.home.scratch.iterdir())


def test_an_address_does_not_show_its_password():
    assert "hunter2" not in repr(Address("bolt://127.0.0.1:1", "neo4j", "hunter2", None))


def test_memory_is_a_share_of_the_machine_within_bounds(monkeypatch):
    monkeypatch.setattr(settings, "memory", lambda: 512 * settings.MB)
    assert settings.megabytes(1 / 4, at_most=4096) == 256
    monkeypatch.setattr(settings, "memory", lambda: 2**42)
    assert settings.megabytes(1 / 4, at_most=4096) == 4096


def test_a_second_writer_is_refused_until_the_first_dies(tmp_path):
    server = OwnServer(Home.locate(tmp_path), Progress())
    with server.write_lock(), server.write_lock():
        pass
    hold = "import sys, filelock\nwith filelock.FileLock(sys.argv[1]): print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, tmp_path / "write.lock"], **pipes) as first:
        first.stdout.readline()
        with pytest.raises(StoreError, match="Another citeshift is writing"), server.write_lock():
            pass
        first.kill()
    with server.write_lock():
        pass


class Killed(BaseException):
    pass


def test_a_swap_cut_short_at_any_step_leaves_one_whole_store(tmp_path, monkeypatch):
    def fill(data, age):
        for part in swap.PARTS:
            (data / part / "neo4j").mkdir(parents=True)
            for name in ("a", f"only-{age}"):
                (data / part / "neo4j" / name).write_text(age)

    def dying(function, steps, last):
        def step(*arguments, **options):
            if next(steps) == last:
                raise Killed
            return function(*arguments, **options)

        return step

    outcomes = []
    for last in count():
        home = Home(tmp_path / str(last))
        fill(home.data, "old")
        fill(home.scratch, "new")
        steps = count()
        with monkeypatch.context() as patch:
            for owner, name in ((Path, "rename"), (os, "unlink"), (os, "rmdir")):
                patch.setattr(owner, name, dying(getattr(owner, name), steps, last))
            try:
                swap.decide(home, home.scratch)
                swap.finish(home)
                break
            except Killed:
                pass
        swap.finish(home)
        contents = [file.read_text() for file in home.data.glob("*/neo4j/*")]
        assert contents in (["old"] * 4, ["new"] * 4)
        outcomes.append(contents[0])
        shutil.rmtree(home.path)
    assert outcomes[0] == "old"
    assert outcomes[1:] == ["new"] * (len(outcomes) - 1) != []
