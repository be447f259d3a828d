"""Starting the Chromium that is on PATH, and a casino for it to visit."""

import shutil
import tempfile
import threading
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from casino_web import create_app
from tests.helpers import stack, wait_for_edges
from tests.visitor import COOKIE, rig

PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
DESKTOP = {"width": 1280, "height": 800}
#: A made-up name for this machine. Pages there are no secure context, as at a phone's address.
ON_THE_WIFI = "casino.test"

#: The first is Chromium without its own windows and menus, and is a little quicker.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
#: Only one list of features counts, so this repeats those of Playwright's own that matter here.
_FEATURES_OFF = (
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,"
    # Each of these starts a further process for every tab, which costs more than most tests do.
    "InitialWebUI,SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "WebUIOmniboxPopup,WebUIReloadButton"
)
_QUIET = [
    *("--disable-gpu", "--disable-quic", "--disable-background-networking"),
    f"--disable-features={_FEATURES_OFF}",
]
_HOSTS = f"--host-resolver-rules=MAP {ON_THE_WIFI} 127.0.0.1"
REST = """sessionStorage.removeItem("pressed");
for (const each of document.getAnimations()) if (each.animationName === "not-yet") each.finish();"""


def find_chromium():
    return next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=[*_QUIET, _HOSTS]
        )
        yield browser
        browser.close()


@contextmanager
def serving(app):
    """A cold page is waited for here, and has no page of progress in front of it."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        with patch("casino_web.web.heavy.PATIENCE", 120):
            yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()


@contextmanager
def casino_in_chromium():
    """Gives a function that opens a tab at a new casino."""
    wait_for_edges()
    with tempfile.TemporaryDirectory() as data, chromium() as browser:
        app = create_app({"DATA_DIR": data})
        with serving(app) as address:
            yield partial(Tab, browser, address, app)


class Tab:
    """A browser tab at the casino."""

    def __init__(self, browser, address, app=None, **options):
        options = {"viewport": DESKTOP, "reduced_motion": "reduce"} | options
        self.context = browser.new_context(base_url=address, **options)
        self.context.set_default_timeout(15_000)
        self.context.set_default_navigation_timeout(60_000)  # a plan, on a busy machine
        self.page, self.app, self.errors = self.context.new_page(), app, []
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("console", self._note)

    def _note(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def rest(self):
        """As if a quarter of a second had gone by, so that the next press is a new one."""
        self.page.evaluate(REST)

    def until_still(self):
        self.until_gone("[data-showing]")

    def until_gone(self, selector):
        """Playwright's own wait soon looks only twice a second."""
        self.page.wait_for_function("(s) => !document.querySelector(s)", arg=selector)

    def open_sheet(self, name):
        """A narrow screen has a link for each; a wide one shows them all."""
        if not self.page.locator(f"#{name}").is_visible():
            self.rest()
            self.page.locator(f"a[href='#{name}']").first.click()

    def close_sheet(self):
        if (close := self.page.get_by_role("link", name="Close")).count():
            self.rest()
            close.click()

    def choose(self, sheet, name):
        self.open_sheet(sheet)
        self.press(name)
        self.close_sheet()

    def until_new_page(self, act):
        """Do something, and wait until the page is replaced, whole or in place."""
        self.page.evaluate(f"document.querySelector('#screen').dataset.old = ''; {REST}")
        act()
        self.page.wait_for_selector("#screen:not([data-old])", state="attached")
        self.page.wait_for_load_state()

    def press(self, *names):
        for name in names:
            self.until_new_page(self.button(name).click)

    def follow(self, name, exact=False):
        self.until_new_page(self.page.get_by_role("link", name=name, exact=exact).first.click)

    def unfold(self, *summaries):
        for words in summaries:
            self.rest()
            self.page.locator("summary", has_text=words).first.click()

    def key(self, key):
        self.until_new_page(lambda: self.page.keyboard.press(key))

    def rig(self, change):
        if not self.context.cookies():
            self.context.request.get("/history")
        cookie = next(each["value"] for each in self.context.cookies() if each["name"] == COOKIE)
        rig(self.app, cookie, change)

    def sit(self, table, cards):
        """Go to a table with these cards on top of its deck."""
        self.rig(lambda account: stack(account, table, cards))
        self.page.goto(f"/{table}")

    def text(self, selector):
        return self.page.locator(selector).inner_text()
