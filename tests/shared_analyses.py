"""What one test works out about a named table is there for every later test, in any process."""

from casino_web.engine.tables import PRESETS, TABLES
from casino_web.odds.analysis import TableAnalysis, analysis_of
from casino_web.web.store.cache import Cache


class SharedAnalyses:
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.folder, self.cache, self.read_at = folder, Cache(folder), None
        named = [*(table.rules for table in TABLES.values()), *PRESETS.values()]
        self.parts = {rules: {} for rules in named}

    def hand_out(self):
        if (changed_at := self.folder.stat().st_mtime_ns) != self.read_at:
            self.read_at = changed_at
            for rules, parts in self.parts.items():
                self.parts[rules] = self.cache.load(rules) | parts
        for rules, parts in self.parts.items():
            analysis_of(rules).parts.update(parts)

    def collect(self):
        for rules, parts in self.parts.items():
            # Tests deal runs of different lengths, so those are not shared.
            found = analysis_of(rules).parts.copy().items()
            if new := {key: part for key, part in found if key not in parts and key[:4] != "run "}:
                parts |= self.cache.load(rules) | new
                self.cache.save(TableAnalysis(rules, parts))
