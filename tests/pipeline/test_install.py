"""The package away from its checkout."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.build import build_wheel

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_all_that_the_package_reads(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    with zipfile.ZipFile(tmp_path / build_wheel(str(tmp_path))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = {name for name in wheel.namelist() if ".dist-info" not in name}
    source = (
        path
        for path in (ROOT / "citeshift_graph").rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    )
    assert packed == {path.relative_to(ROOT).as_posix() for path in source}
    listed = subprocess.check_output(
        [sys.executable, "-m", "citeshift_graph", "query", "--format", "json"], cwd=tmp_path / "site"
    )
    assert len(json.loads(listed)) >= 20


def test_the_shell_completes_commands():
    asked = {"_CITESHIFT_COMPLETE": "complete_bash", "COMP_WORDS": "citeshift exp", "COMP_CWORD": "1"}
    offered = subprocess.check_output(
        [sys.executable, "-m", "citeshift_graph"], env=os.environ | asked, text=True
    )
    assert sorted(offered.split()) == ["explain", "export"]
