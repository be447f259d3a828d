"""What one test works out about a named table is there for every later test, in any process."""

import pickle
from uuid import uuid4

from casino_web.engine.tables import PRESETS, TABLES
from casino_web.odds.analysis import analysis_of


class SharedAnalyses:
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.folder, self.read = folder, set()
        named = [*(table.rules for table in TABLES.values()), *PRESETS.values()]
        self.parts = {rules: {} for rules in named}

    def hand_out(self):
        for file in set(self.folder.glob("*.pickle")) - self.read:
            self.read.add(file)
            rules, parts = pickle.loads(file.read_bytes())
            self.parts[rules] = parts | self.parts[rules]
        for rules, parts in self.parts.items():
            analysis_of(rules).parts.update(parts)

    def collect(self):
        for rules, parts in self.parts.items():
            # Tests deal runs of different lengths, so those are not shared.
            found = analysis_of(rules).parts.copy().items()
            if new := {key: part for key, part in found if key not in parts and key[:4] != "run "}:
                parts |= new
                (draft := self.folder / uuid4().hex).write_bytes(pickle.dumps((rules, new)))
                self.read.add(draft.rename(draft.with_suffix(".pickle")))
