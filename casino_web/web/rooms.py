"""The way round the casino: its four rooms, and the pages that each one lists."""

from typing import NamedTuple


class Link(NamedTuple):
    title: str
    endpoint: str
    #: Whether it is about one table, and so should open on the one that is being played.
    about_a_table: bool = False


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
            Link("Short rules", "guide.short", about_a_table=True),
            Link("Drills", "learn.index"),
        ),
        ("course", "guide", "learn", "maps", "move_drills", "count_drills", "checkout"),
    ),
    Room(
        "Tools",
        (
            Link("Strategy", "odds.strategy", about_a_table=True),
            Link("Odds", "odds.calculator", about_a_table=True),
            Link("Plan a trip", "trip.plan", about_a_table=True),
            Link("Bet ramps", "counter.ramps", about_a_table=True),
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
