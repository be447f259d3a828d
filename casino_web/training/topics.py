"""What progress is filed under. At Your Rules, each placard has a chart of its own."""

from casino_web.engine.errors import SavedByNewerRelease
from casino_web.engine.rules import Rules
from casino_web.engine.seat.codecs import read_rules, write_rules
from casino_web.engine.tables import CUSTOM, STRIP_RULES, TABLES
from casino_web.odds.counting.systems import HI_LO, CountSystem


def strategy_topic(table: str, rules: Rules) -> str:
    if table != CUSTOM:
        return table
    changed = dict(write_rules(rules).items() - write_rules(STRIP_RULES).items())
    changed.pop("penetration", None)  # the cut card changes no move
    return " ".join([table, *(f"{rule}={value}" for rule, value in sorted(changed.items()))])


def plays_topic(table: str, rules: Rules, system: CountSystem) -> str:
    return with_system(f"{strategy_topic(table, rules)} count plays", system)


def with_system(name: str, system: CountSystem) -> str:
    """Each count has its own progress. That of Hi-Lo has the plain name, which it had first."""
    return name if system == HI_LO else f"{name} {system.key}"


def table_of(topic: str) -> tuple[str, Rules]:
    """The table and the rules that a strategy topic stands for."""
    table, *changes = topic.split()
    if table not in TABLES:
        raise SavedByNewerRelease("A habit")
    written = dict(change.split("=") for change in changes)
    values = {
        rule: int(text) if text.isdigit() else {"True": True, "False": False}.get(text, text)
        for rule, text in written.items()
    }
    return table, read_rules(table, write_rules(TABLES[table].rules) | values)
