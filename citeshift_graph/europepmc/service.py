"""Europe PMC's REST service: paging, pacing and retrying."""

import io
import os
import threading
import time
from collections.abc import Callable, Iterator
from email.utils import mktime_tz, parsedate_tz
from typing import NamedTuple, TypeVar

import httpx
import msgspec
import tenacity

from citeshift_graph.errors import InputError, ServerError
from citeshift_graph.loaders import fields, safe_xml
from citeshift_graph.loaders.json_records import array, member, string
from citeshift_graph.loaders.records import Heading

URL_VARIABLE = "CITESHIFT_EUROPEPMC_URL"
DEFAULT_URL = "https://www.ebi.ac.uk/europepmc/webservices/rest"
LARGEST_PAGE = 1000
SECONDS_BETWEEN_REQUESTS = 0.125
FIRST_WAIT = 1.0  # seconds, doubled for each further attempt
LONGEST_WAIT = 300
ATTEMPTS = 6
ATTEMPTS_AT_BAD_ARTICLE = 3

T = TypeVar("T")


class Hit(NamedTuple):
    pmid: str
    pmcid: str
    doi: str
    headings: list[Heading]


class Page(NamedTuple):
    total: int  # of the whole search. The service may deliver fewer than it announces.
    hits: list[Hit]
    next_cursor: str


class BadAnswer(ServerError):
    """The service is up, but keeps failing at this one request."""


class _PassingFault(Exception):
    def __init__(self, reason: str, service_is_up: bool = False) -> None:
        super().__init__(reason)
        self.service_is_up = service_is_up


class Service:
    """May be used from several threads, which share one pace."""

    def __init__(self) -> None:
        self.url = os.environ.get(URL_VARIABLE) or DEFAULT_URL
        try:
            if httpx.URL(self.url).scheme not in ("http", "https"):
                raise httpx.InvalidURL(self.url)
        except httpx.InvalidURL:
            raise InputError(
                f"{URL_VARIABLE}={self.url} is not a web address. Correct or unset it."
            ) from None
        self._client = httpx.Client(
            base_url=self.url,
            timeout=httpx.Timeout(120, connect=20),
            follow_redirects=True,
            headers={"User-Agent": "citeshift"},
        )
        self._lock = threading.Lock()
        self._next_request = 0.0
        self._closed = threading.Event()

    def close(self) -> None:
        """Also wakes the threads that wait for their turn, so that Ctrl-C takes effect at once."""
        self._closed.set()
        self._client.close()

    def search(self, query: str, page_size: int = LARGEST_PAGE) -> Iterator[Page]:
        """At least one page, which may be empty."""
        cursor = "*"
        options = {"query": query, "format": "json", "resultType": "core", "pageSize": str(page_size)}
        while True:
            page = self._get("search", options | {"cursorMark": cursor}, _page, ATTEMPTS)
            yield page
            # The last page has no next cursor or, in older versions of the service, repeats its own.
            if not page.hits or page.next_cursor in ("", cursor):
                return
            cursor = page.next_cursor

    def full_text(self, pmcid: str) -> bytes | None:
        """The article's JATS, or None if the service has none."""
        return self._get(f"{pmcid}/fullTextXML", {}, _article, ATTEMPTS_AT_BAD_ARTICLE)

    def _get(self, path: str, options: dict[str, str], read: Callable[[int, bytes], T], if_up: int) -> T:
        """`if_up` is the number of attempts while the fault seems to lie with this request alone."""

        def enough(state: tenacity.RetryCallState) -> bool:
            fault = state.outcome.exception() if state.outcome else None
            return state.attempt_number >= (if_up if getattr(fault, "service_is_up", False) else ATTEMPTS)

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_PassingFault),
            stop=enough,
            wait=tenacity.wait_exponential(multiplier=FIRST_WAIT),
            sleep=self._pause,
            reraise=True,
        )
        try:
            return retrying(lambda: read(*self._request(path, options)))
        except _PassingFault as fault:
            raise (BadAnswer if fault.service_is_up else ServerError)(
                f"Europe PMC at {self.url} keeps failing: {fault}. Check your connection and run the "
                "same command later: what has been downloaded is kept."
            ) from None

    def _pause(self, seconds: float) -> None:
        if self._closed.wait(max(seconds, 0)):
            raise ServerError("The download was stopped. Run the same command to go on.")

    def _wait_for_turn(self) -> None:
        while True:
            with self._lock:
                wait = self._next_request - time.monotonic()
                if wait <= 0:
                    self._next_request = time.monotonic() + SECONDS_BETWEEN_REQUESTS
            self._pause(wait)
            if wait <= 0:
                return

    def _request(self, path: str, options: dict[str, str]) -> tuple[int, bytes]:
        self._wait_for_turn()
        body = bytearray()
        try:
            with self._client.stream("GET", path, params=options) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > safe_xml.MAX_DOCUMENT_BYTES:
                        raise _PassingFault("an answer is larger than any article", service_is_up=True)
        except httpx.HTTPError as error:
            raise _PassingFault(str(error) or type(error).__name__) from None
        except httpx.InvalidURL:
            raise InputError("The query is too long to send. Split it into several.") from None
        status = response.status_code
        if status in (408, 429) or status >= 500:
            self._hold_all_threads(response.headers.get("Retry-After", ""))
            raise _PassingFault(f"it answers with status {status}", service_is_up=status == 500)
        return status, bytes(body)

    def _hold_all_threads(self, retry_after: str) -> None:
        date = parsedate_tz(retry_after)
        seconds = (
            mktime_tz(date) - time.time() if date else float(retry_after) if retry_after.isdecimal() else 0
        )
        if seconds > LONGEST_WAIT:
            raise ServerError(
                f"Europe PMC asks for a pause of {seconds / 60:,.0f} minutes. Run the same command after "
                "that: what has been downloaded is kept."
            )
        with self._lock:
            self._next_request = max(self._next_request, time.monotonic() + seconds)


def _refusal(status: int) -> ServerError:
    return ServerError(
        f"Europe PMC refused a request with status {status}. Check that your network lets you reach it, "
        f"and {URL_VARIABLE} if you set it."
    )


def _article(status: int, body: bytes) -> bytes | None:
    if status in (204, 404, 410):
        return None
    if status != 200:
        raise _refusal(status)
    try:
        root = safe_xml.parse(io.BytesIO(body))
    except InputError:
        raise _PassingFault("an article is not well-formed XML", service_is_up=True) from None
    if safe_xml.root_name(body[:10_000]) == "html":
        raise _PassingFault("it answers with a web page")
    return body if next(root.iter("{*}article"), None) is not None else None


def _page(status: int, body: bytes) -> Page:
    try:
        answer = msgspec.json.decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError):
        answer = None
    # The service also reports a bad query with the status 200.
    if (problem := string(member(answer, "errMsg"))) or status in (400, 414):
        raise InputError(
            f"Europe PMC does not accept the query ({problem or f'status {status}'}). "
            "Try it at https://europepmc.org first."
        )
    if status != 200:
        raise _refusal(status)
    total = member(answer, "hitCount")
    if not isinstance(total, int):
        raise _PassingFault("its answer is no search result")
    hits = [_hit(result) for result in array(member(answer, "resultList", "result"))]
    return Page(total, hits, string(member(answer, "nextCursorMark")))


def _hit(result: object) -> Hit:
    headings = []
    for heading in array(member(result, "meshHeadingList", "meshHeading")):
        parts = [heading, *array(member(heading, "meshQualifierList", "meshQualifier"))]
        if name := string(member(heading, "descriptorName")):
            headings.append(Heading(name, major=any(member(part, "majorTopic_YN") == "Y" for part in parts)))
    return Hit(
        fields.pmid(string(member(result, "pmid"))),
        fields.pmcid(string(member(result, "pmcid"))),
        fields.doi(string(member(result, "doi"))),
        headings,
    )
