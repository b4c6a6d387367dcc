import io

import pytest

from citeshift_graph.loaders import formats


class Reader:
    """Reads text or bytes as `load` would, and keeps the remarks."""

    def __init__(self):
        self.remarks = []
        self.asked_for_dataset = False

    def __call__(self, content, name="file.txt", dataset=None):
        stream = io.BytesIO(content.encode() if isinstance(content, str) else content)
        return list(
            formats.read(name, stream, remark=self.remarks.append, own_ids=self.own_ids, dataset=dataset)
        )

    def own_ids(self):
        self.asked_for_dataset = True
        return "set"

    @property
    def said(self):
        return "\n".join(self.remarks)


@pytest.fixture
def read():
    return Reader()
