import io

import pytest

from citeshift_graph.loaders import formats


@pytest.fixture(scope="session")
def read():
    """Everything that the loaders find in a text or in bytes."""

    def read(content, name="sample.xml", remark=lambda message: None, **options):
        stream = io.BytesIO(content.encode() if isinstance(content, str) else content)
        return list(formats.read(name, stream, remark=remark, own_ids=lambda: "own", **options))

    return read


@pytest.fixture(scope="session")
def article():
    """A JATS article. Unless `refs` is given, it lists nine works r1 to r9 whose PMID is their label."""

    def article(body="", refs=None, meta="", after=""):
        if refs is None:
            refs = "".join(
                f'<ref id="r{n}"><label>{n}</label><element-citation><name><surname>Lee</surname></name>'
                f'<pub-id pub-id-type="pmid">{n}</pub-id><source>J</source></element-citation></ref>'
                for n in range(1, 10)
            )
        return (
            f'<article xmlns:xlink="http://www.w3.org/1999/xlink"><front><article-meta>{meta}</article-meta>'
            f"</front><body>{body}</body><back><ref-list>{refs}</ref-list></back>{after}</article>"
        )

    return article
