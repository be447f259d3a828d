import logging

import pytest

from tests.browser.chromium import Tab, chromium, find_chromium, serving
from tests.helpers import cannot_run, first_is_quick, wait_for_edges


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        cannot_run("there is no Chromium on PATH")
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    wait_for_edges()
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_tab(browser, app):
    tabs = []

    def open_tab(address=None, **options):
        tabs.append(Tab(browser, address or own_address, app, **options))
        return tabs[-1]

    with serving(app) as own_address:
        yield open_tab
        for tab in tabs:
            tab.context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def tab(open_tab):
    return open_tab()


@pytest.fixture(params=first_is_quick("script", "no script"))
def either_tab(open_tab, request):
    return open_tab(java_script_enabled=request.param == "script")
