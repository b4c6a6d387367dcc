"""A server on the loopback address that answers as Europe PMC's REST service is documented to."""

import json
import re
import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from citeshift_graph.europepmc import service

ARTICLE = """<?xml version="1.0" encoding="UTF-8"?>
<article><front><article-meta><article-id pub-id-type="pmcid">{pmcid}</article-id>
<title-group><article-title>Invented study {pmcid}</article-title></title-group>
<pub-date pub-type="epub"><year>2020</year></pub-date></article-meta></front>
<body><p>This was shown before [<xref ref-type="bibr" rid="r1">1</xref>].</p></body>
<back><ref-list><ref id="r1"><element-citation><pub-id pub-id-type="pmid">77</pub-id>
</element-citation></ref></ref-list></back></article>"""


def result(number):
    """Article n has PMID 1000+n and PMCID PMCn, and headings if n is odd."""
    found = {
        "source": "MED",
        "pmid": str(1000 + number),
        "pmcid": f"PMC{number}",
        "doi": f"10.1000/A{number}",
    }
    if number % 2:
        starred = {"meshQualifier": [{"qualifierName": "genetics", "majorTopic_YN": "Y"}]}
        found["meshHeadingList"] = {
            "meshHeading": [
                {"descriptorName": "Humans", "majorTopic_YN": "N"},
                {"descriptorName": "Malaria, Vivax", "majorTopic_YN": "N", "meshQualifierList": starred},
            ]
        }
    return found


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        name, options = url.path.split("/")[2], dict(parse_qsl(url.query))
        self.server.requests.append((name, options, time.monotonic()))
        faults = self.server.faults[name]
        fault = faults.pop(0) if faults else None
        if isinstance(fault, tuple):
            return self.answer(*fault)
        body = json.dumps(self.search(options)) if name == "search" else ARTICLE.format(pmcid=name)
        return self.answer(200, body, cut=fault == "cut")

    def search(self, options):
        assert (options["format"], options["resultType"]) == ("json", "core")
        size, query, cursor = int(options["pageSize"]), options["query"], options["cursorMark"]
        assert 1 <= size <= 1000
        results = self.server.results
        if query.endswith("SRC:MED"):
            ids = {id_.lower() for id_ in re.findall(r'(?:EXT_ID|PMCID|DOI):"?([^\s")]+)', query)}
            results = [r for r in results if ids & {r[key].lower() for key in ("pmid", "pmcid", "doi")}]
        start = 0 if cursor == "*" else int(cursor.removeprefix("AoI+/").rstrip("="))
        page = results[start : start + min(size, self.server.page_size)]
        answer = {"version": "6.9", "hitCount": len(results), "resultList": {"result": page}}
        if start + len(page) < len(results) or self.server.always_gives_cursor:
            answer["nextCursorMark"] = f"AoI+/{start + len(page)}=="
        return answer

    def answer(self, status, body="", headers=(), cut=False):
        content = body.encode()
        self.send_response(status)
        for header in (("Content-Length", len(content)), *headers):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if cut else content)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def europepmc(monkeypatch):
    """`faults["search"]` or `faults["PMC1"]` has the next answers: "cut", (status, body, headers), None."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.results = [result(number) for number in range(1, 8)]
    server.requests, server.faults = [], defaultdict(list)
    server.page_size, server.always_gives_cursor = 3, False
    monkeypatch.setenv(service.URL_VARIABLE, f"http://127.0.0.1:{server.server_port}/rest")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(service, "FIRST_WAIT", 0)
    monkeypatch.setattr(service, "SECONDS_BETWEEN_REQUESTS", 0)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
