"""Headless Chromium, which may fetch nothing but the report itself."""

import pytest


@pytest.fixture
def opened(browser):
    """Opens a file. The test fails if the page then makes a request, logs an error or shows an alert."""
    faults = []
    context = browser.new_context(viewport={"width": 1300, "height": 900}, offline=True)
    context.set_default_timeout(60_000)

    def open_file(path, fragment=""):
        def only_the_file(route):
            if route.request.url == path.as_uri():
                return route.continue_()
            faults.append(route.request.url)
            return route.abort()

        page = context.new_page()
        page.route("**/*", only_the_file)
        for event in ("pageerror", "dialog", "websocket"):
            page.on(event, lambda fault: faults.append(str(fault)))
        # A request that the page's own policy blocks shows only here.
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(path.as_uri() + fragment)
        return page

    yield open_file
    context.close()
    assert faults == []
