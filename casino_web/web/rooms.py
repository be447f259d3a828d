"""The way round the casino: its four rooms, and the pages that each one lists."""

from typing import NamedTuple


class Link(NamedTuple):
    title: str
    endpoint: str


class Room(NamedTuple):
    title: str
    #: The first is where the room's own link leads.
    links: tuple[Link, ...]
    blueprints: tuple[str, ...]


ROOMS = (
    Room(
        "Play", (Link("Tables", "lobby.menu"),), ("lobby", "tables", "placard", "layout", "cashier")
    ),
    Room(
        "Learn",
        (
            Link("Course", "course.index"),
            Link("Short rules", "guide.short"),
            Link("Drills", "learn.index"),
        ),
        ("course", "guide", "learn", "maps", "move_drills", "count_drills", "checkout"),
    ),
    Room(
        "Tools",
        (
            Link("Strategy", "odds.strategy"),
            Link("Odds", "odds.calculator"),
            Link("Plan a trip", "trip.plan"),
            Link("Bet ramps", "counter.ramps"),
        ),
        ("odds", "trip", "counter"),
    ),
    Room(
        "Records",
        (
            Link("History", "history.index"),
            Link("Stats", "stats.index"),
            Link("Shuffles", "shuffles.index"),
            Link("Saved game", "saved_game.index"),
        ),
        ("history", "stats", "shuffles", "saved_game"),
    ),
)


def room_of(blueprint: str | None) -> Room | None:
    return next((room for room in ROOMS if blueprint in room.blueprints), None)
