"""A tab that can be frozen. Playwright keeps its own tabs in view, and those never freeze."""

import json
from itertools import count

from tests.browser.chromium import PHONE, REST
from tests.helpers import until

_WATCH = """window.lived = [];
for (const name of ["freeze", "resume"]) document.addEventListener(name, () => lived.push(name));
addEventListener("error", ({ message }) => lived.push(message));
addEventListener("unhandledrejection", ({ reason }) => lived.push(String(reason)));"""
_MIDDLE = """(() => {
  const { x, y, width, height } = document.querySelector(%r).getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
})()"""


class Phone:
    """It is driven by Chromium's own protocol, in a context of which Playwright knows nothing."""

    def __init__(self, browser):
        self._browser, self._ids, self._replies = browser.new_browser_cdp_session(), count(1), {}
        self._context = self._browser.send("Target.createBrowserContext")
        target = self._browser.send("Target.createTarget", {"url": "about:blank", **self._context})
        self._session = self._browser.send("Target.attachToTarget", target)
        self._browser.on("Target.receivedMessageFromTarget", self._note)
        still = [{"name": "prefers-reduced-motion", "value": "reduce"}]
        self._send("Emulation.setEmulatedMedia", features=still)
        self._send("Emulation.setDeviceMetricsOverride", **PHONE, deviceScaleFactor=1, mobile=True)
        self._send("Emulation.setTouchEmulationEnabled", enabled=True)
        self._send("Network.enable")

    def close(self):
        self._browser.send("Target.disposeBrowserContext", self._context)
        self._browser.detach()

    def _note(self, event):
        reply = json.loads(event["message"])
        self._replies[reply.get("id")] = reply

    def _send(self, method, **params):
        message = json.dumps(
            {"id": (number := next(self._ids)), "method": method, "params": params}
        )
        self._browser.send("Target.sendMessageToTarget", {"message": message, **self._session})
        # Playwright hands events over only while it is being called.
        until(lambda: self._browser.send("Browser.getVersion") and number in self._replies)
        return self._replies.pop(number)

    def value(self, script):
        """It is None while the page is being replaced."""
        reply = self._send("Runtime.evaluate", expression=script, returnByValue=True)
        return reply.get("result", {}).get("result", {}).get("value")

    def text(self, selector):
        return self.value(f"document.querySelector({selector!r}).innerText")

    def has(self, selector):
        return self.value(f"Boolean(document.querySelector({selector!r}))")

    def until(self, selector):
        until(lambda: self.has(selector))

    def go(self, address):
        self._send("Page.navigate", url=address)
        self.until(".scripted")

    def tap(self, selector):
        self.until(selector)
        self.value(f"{REST} document.querySelector({selector!r}).scrollIntoView(false)")
        finger = self.value(_MIDDLE % selector)
        self._send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[finger])
        self._send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def type(self, selector, text):
        self.value(f"document.querySelector({selector!r}).select()")
        self._send("Input.insertText", text=text)

    def set_online(self, online):
        no_limits = {"latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
        self._send("Network.emulateNetworkConditions", offline=not online, **no_limits)

    def sleep(self):
        self.value(_WATCH)
        self._send("Page.setWebLifecycleState", state="frozen")
        self.set_online(False)
        until(lambda: self.value("lived") == ["freeze"])

    def wake(self):
        """Its network is not back yet."""
        self._send("Page.setWebLifecycleState", state="active")
        self._send("Emulation.setFocusEmulationEnabled", enabled=True)  # which puts it in view
        until(lambda: self.value("!document.hidden && lived") == ["freeze", "resume"])
