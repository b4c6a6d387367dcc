"""Tables of any shape, as files and on stdout."""

import pandas as pd
import pytest

from citeshift_graph.report import tables

ODD = pd.DataFrame(
    {"mixed": ["=1+1", 2, None], "settings": [{}, {"seed": 1}, {}], "words": [["a", "b"], [], None]}
)


@pytest.mark.parametrize("suffix", tables.SUFFIXES)
def test_every_format_takes_mixed_columns(suffix, tmp_path):
    tables.write(ODD, tmp_path / f"table{suffix}")
    if suffix == ".tex":
        assert r'2 & \{"seed": 1\} &  \\' in (tmp_path / "table.tex").read_text()
    else:
        read = {
            ".csv": pd.read_csv,
            ".json": pd.read_json,
            ".xlsx": pd.read_excel,
            ".parquet": pd.read_parquet,
        }
        assert read[suffix](tmp_path / f"table{suffix}")["mixed"][0] == "'" * (suffix == ".csv") + "=1+1"


def test_piped_output_is_plain_and_uncut(desk, cli):
    result = cli(
        "query", "RETURN $text AS text, 0.00002 AS p, null AS unknown", "--param", "text=[b]" + "x" * 300
    )
    assert [line.split() for line in result.stdout.splitlines()] == [
        ["text", "p", "unknown"],
        ["[b]" + "x" * 300, "2.0e-05"],
    ]
