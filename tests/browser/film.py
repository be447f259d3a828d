"""Film strips of all that moves at a table, at each size: a frame every 200 ms.

python -m tests.browser.film FOLDER
"""

import sys
from functools import partial
from itertools import product
from pathlib import Path

from tests.browser.chromium import casino_in_chromium
from tests.browser.tour import SIZES
from tests.helpers import DOWNTOWN, FREE_BET, STRIP, stack
from tests.matches import match_dealing, war_dealing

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
    "free": (
        FREE_BET,
        "8H 8S 6D TC 3S 9D TH 6S",
        None,
        ["Deal"],
        ["Split free", "Double free", "Stand"],
    ),
    "war": ("war/casino", "8H 8S 2 3 4 JD 5C", None, [], ["Deal", "Go to war"]),
    "shuffle": (DOWNTOWN, "TH 9S TD QC", 28, ["Deal"], ["Stand"]),
}


def film(scene, tab):
    table, cards, leave, before, during = scene
    tab.page.goto(f"/{table}")
    tab.rig(lambda account: stack(account, table, "T K 9 Q A K 9 7"))
    tab.page.reload()
    for name in ["Deal", *["Stand"] * ("blackjack" in table)]:
        tab.press(name)
        tab.until_still()
    tab.rig(lambda account: stack(account, table, cards, leave))
    tab.page.reload()
    for name in before:
        tab.press(name)
        tab.until_still()
    return filmed(tab, during)


def film_full_war(tab):
    with war_dealing("KH 7S  8H 8S 2 3 4 5 6 7 QD JC"):
        tab.page.goto("/war/full")
        tab.press("Start")
        return filmed(tab, ["Flip", "Flip"])


def film_match(tab):
    with match_dealing("TH 9S  8D 8C  TS 2C  6D TC  3H 9C KH 5S KD"):
        tab.page.goto("/match")
        tab.press("Start")
        return filmed(tab, ["Bet", "Stand", "Next"])


def filmed(tab, during):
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
    moments = [step * EVERY for step in range(int((end - start) / EVERY) + 2)]
    return [(now, [data for at, data in frames if at - start <= now][-1]) for now in moments]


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
    films = {name: partial(film, scene) for name, scene in SCENES.items()}
    films |= {"full-war": film_full_war, "match": film_match}
    with casino_in_chromium() as open_tab:
        for (size, viewport), (name, shoot) in product(SIZES.items(), films.items()):
            tab = open_tab(viewport=viewport, reduced_motion="no-preference")
            frames, width = shoot(tab), 216 if size == "phone" else 392
            print_strip(tab.context.browser, frames, width, folder / f"{size}-{name}.png")
            assert tab.errors == []
            tab.context.close()


if __name__ == "__main__":
    make_strips(Path(sys.argv[1]))
