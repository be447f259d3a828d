"""What one test works out about a named table is there for every later test, in any process."""

import pickle
from dataclasses import replace
from random import Random
from uuid import uuid4

from casino_web.engine.tables import PRESETS, STRIP_RULES, TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.simulation.run import batch_size
from tests.helpers import random_rules

#: Rules with no name that several files of tests use.
FAVOURITES = [replace(STRIP_RULES, charlie=5), *(random_rules(Random(seed)) for seed in range(4))]


def forget_longer_runs(analysis):
    for key, part in analysis.parts.copy().items():
        if key.startswith("run ") and part.total() > batch_size(analysis.rules):
            del analysis.parts[key]


class SharedAnalyses:
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.folder, self.read = folder, set()
        named = [*(table.rules for table in TABLES.values()), *PRESETS.values(), *FAVOURITES]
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
            forget_longer_runs(analysis := analysis_of(rules))
            if new := {
                key: part for key, part in analysis.parts.copy().items() if key not in parts
            }:
                parts |= new
                (draft := self.folder / uuid4().hex).write_bytes(pickle.dumps((rules, new)))
                self.read.add(draft.rename(draft.with_suffix(".pickle")))
