"""The page as one HTML text that needs nothing else."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from citeshift_graph.report import tables

_ASSETS = Path(__file__).with_name("assets")


def render(page: Mapping[str, Any]) -> str:
    jinja = Environment(
        loader=FileSystemLoader(_ASSETS),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.policies["json.dumps_kwargs"] = {
        "ensure_ascii": False,
        "allow_nan": False,
        "separators": (",", ":"),
    }
    jinja.filters |= {"cell": _cell, "with_code": _with_code}
    return jinja.get_template("report.html.jinja").render(page, asset=_asset, plotly=Markup(get_plotlyjs()))


def _asset(name: str) -> Markup:
    return Markup((_ASSETS / name).read_text(encoding="utf-8"))


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return tables.number(value)
    return f"{value:,}" if isinstance(value, int) else tables.flat(value)


def _with_code(text: str) -> Markup:
    """The library's remarks put commands between backticks."""
    parts = enumerate(text.split("`"))
    return Markup().join(Markup("<code>{}</code>").format(part) if at % 2 else part for at, part in parts)
