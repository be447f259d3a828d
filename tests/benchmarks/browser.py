"""What a player waits for and downloads, in Chromium."""

import tempfile
from statistics import median, quantiles

from tests.benchmarks.measuring import ms
from tests.benchmarks.requests import seated
from tests.browser.chromium import PHONE, Tab, chromium
from tests.browser.tour_together import PLAINEST
from tests.helpers import STRIP
from tests.processes import running

# From the click until the frame after the new page has been painted.
TIME_MOVES = """async (moves) => {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const times = [], sizes = [];
  for (let move = 0; move < moves; move++) {
    const buttons = document.querySelectorAll("[name=move]:enabled:not([value=reset])");
    document.querySelector("#bet").value = 1;
    const swapped = new Promise((done) => {
      const observer = new MutationObserver(() => done(observer.disconnect()));
      observer.observe(document.body, { childList: true });
    });
    sessionStorage.removeItem("pressed");
    performance.clearResourceTimings();
    const start = performance.now();
    buttons[move % buttons.length].click();
    await swapped;
    await frame();
    times.push(performance.now() - start);
    sizes.push(performance.getEntriesByType("resource").reduce((n, e) => n + e.transferSize, 0));
    sessionStorage.removeItem("pressed");
    document.querySelector("[data-showing]")?.click();
    await new Promise((done) => setTimeout(done, 250));
  }
  return [times, sizes];
}"""

NOTE_THE_TIMES = """addEventListener("submit", () => (window.pressed = Date.now()));
addEventListener("swapped", () => (window.swapped = Date.now()));"""


def figures():
    with (
        tempfile.TemporaryDirectory() as folder,
        running("--data-dir", folder) as port,
        chromium() as browser,
    ):
        seated(port, f"/{STRIP}", "review")
        tab, responses = (
            Tab(browser, f"http://127.0.0.1:{port}", reduced_motion="no-preference"),
            [],
        )
        tab.page.on("response", responses.append)
        tab.page.goto(f"/{STRIP}", wait_until="networkidle")
        tab.press("Deal")
        tab.until_still()
        tab.page.remove_listener("response", responses.append)
        first_visit = sum(int(response.headers.get("content-length", 0)) for response in responses)
        yield "First visit to a table and first deal, uncompressed", f"{first_visit / 1000:.1f} kB"
        times, sizes = tab.page.evaluate(TIME_MOVES, 200)
        yield (
            "A move, headers included: median, largest",
            (f"{median(sizes) / 1000:.1f} kB, {max(sizes) / 1000:.1f} kB"),
        )
        yield (
            "Click to first frame of the show, Review coach: median, 95th percentile",
            (f"{median(times):.0f} ms, {quantiles(times, n=20)[-1]:.0f} ms"),
        )
        delays = list(delays_between_phones(browser, f"http://127.0.0.1:{port}"))
        yield (
            "A match: a press on one phone to the show on another: median, slowest",
            f"{ms(median(delays))}, {ms(max(delays))}",
        )


def delays_between_phones(browser, address):
    """For each choice of a whole match between two people and two rivals."""
    host, guest = tabs = [Tab(browser, address, viewport=PHONE) for _ in range(2)]
    host.page.goto("/match")
    host.page.fill("#name", "Host")
    host.press("Invite friends", "Add Sage", "Add Pip")
    guest.page.goto(host.page.url)
    guest.page.fill("#name", "Guest")
    guest.press("Sit down")
    host.page.reload()
    host.press("Start")
    guest.page.reload()
    for tab in tabs:
        tab.page.evaluate(NOTE_THE_TIMES)
    while host.page.locator("[data-watch]").count():
        presser, other = sorted(tabs, key=lambda tab: not tab.page.locator(PLAINEST).count())
        presser.until_new_page(presser.page.locator(PLAINEST).click)
        turn = presser.page.get_attribute("#screen", "data-turn")
        other.page.wait_for_selector(f"#screen[data-turn='{turn}']")
        yield (other.page.evaluate("swapped") - presser.page.evaluate("pressed")) / 1000
