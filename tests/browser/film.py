"""Film strips of all that moves at a table, at each size: a frame every 200 ms.

python -m tests.browser.film FOLDER
"""

import sys
from itertools import product
from pathlib import Path

from tests.browser.chromium import casino_in_chromium
from tests.browser.tour import SIZES
from tests.helpers import DOWNTOWN, STRIP, stack

EVERY = 0.2

#: The table, its cards, the cards left in the deck, and the presses before and during the film.
SCENES = {
    "deal": (STRIP, "TH 6S 9D 7C", None, [], ["Deal"]),
    "draw": (STRIP, "TH 3S 4D 2C 3H 5S KD", None, ["Deal"], ["Stand"]),
    "blackjack": (STRIP, "AS KH 9D 7C", None, [], ["Deal"]),
    "split": (
        STRIP,
        "8H 8S 6D TC 8D 8C 3H TD QS 5H KC 9S 4D",
        None,
        ["Deal"],
        ["Split", "Split", "Split", "Double", "Stand", "Hit", "Stand"],
    ),
    "war": ("war/casino", "8H 8S 2 3 4 JD 5C", None, [], ["Deal", "Go to war"]),
    "shuffle": (DOWNTOWN, "TH 9S TD QC", 28, ["Deal"], ["Stand"]),
}


def film(tab, table, cards, leave, before, during):
    tab.page.goto(f"/{table}")
    tab.rig(lambda seat: stack(seat, table, "T K 9 Q A K 9 7"))
    tab.page.reload()
    for name in ["Deal", *["Stand"] * ("blackjack" in table)]:
        tab.press(name)
        tab.until_still()
    tab.rig(lambda seat: stack(seat, table, cards, leave))
    tab.page.reload()
    for name in before:
        tab.press(name)
        tab.until_still()
    camera, frames = tab.context.new_cdp_session(tab.page), []

    def keep(frame):
        frames.append((frame["metadata"]["timestamp"], frame["data"]))
        camera.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    camera.on("Page.screencastFrame", keep)
    camera.send("Page.startScreencast", {"format": "jpeg", "maxWidth": 640})
    for name in during:
        tab.press(name)
        tab.until_still()
    tab.page.wait_for_timeout(300)
    camera.send("Page.stopScreencast")
    start, end = frames[0][0], frames[-1][0]
    for step in range(int((end - start) / EVERY) + 2):
        yield step * EVERY, [data for at, data in frames if at - start <= step * EVERY][-1]


def print_strip(browser, frames, width, path):
    page = browser.new_page(viewport={"width": 2000, "height": 200})
    figures = (
        f'<div>{at:.1f} s<br><img width="{width}" src="data:image/jpeg;base64,{data}"></div>'
        for at, data in frames
    )
    page.set_content(f'<body style="display:flex;flex-wrap:wrap;gap:4px">{"".join(figures)}')
    page.screenshot(path=path, full_page=True)
    page.close()


def make_strips(folder):
    with casino_in_chromium() as open_tab:
        for (size, viewport), (name, scene) in product(SIZES.items(), SCENES.items()):
            tab = open_tab(viewport=viewport, reduced_motion="no-preference")
            frames, width = list(film(tab, *scene)), 216 if size == "phone" else 392
            print_strip(tab.context.browser, frames, width, folder / f"{size}-{name}.png")
            assert tab.errors == []
            tab.context.close()


if __name__ == "__main__":
    make_strips(Path(sys.argv[1]))
