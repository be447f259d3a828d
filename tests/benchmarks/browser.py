"""What a player waits for and downloads, in Chromium."""

import tempfile
from statistics import median, quantiles

from tests.benchmarks.requests import seated
from tests.browser.chromium import Tab, chromium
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
