"""The docs' examples run, their links lead somewhere, and the shuffle can be rebuilt from them."""

import doctest
import hashlib
import hmac
import inspect
import json
import re
import shlex

import click
import pytest

from casino_web import engine, odds
from casino_web.cli import main
from casino_web.cli.commands import casino
from casino_web.engine.tables import TABLES
from tests.helpers import ROOT, blocks

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_python_examples():
    examples = "\n".join(block for page in PAGES for block in blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(examples, {}, "docs", None, 0)
    result = doctest.DocTestRunner().run(test)
    assert (result.failed, result.attempted > 15) == (0, True)


@pytest.mark.long
def test_the_programs_print_what_the_manual_says(capsys):
    page, scope = ROOT / "docs" / "engine.md", {}
    for program, output in zip(blocks(page, "python"), blocks(page, "text"), strict=True):
        exec(program, scope)
        assert capsys.readouterr().out == output
    assert "check_env" in scope


@pytest.fixture
def gymnasium_example(capsys):
    """The names that it defines, once it has run by itself and printed what the manual says."""
    page, scope = ROOT / "docs" / "engine.md", {}
    examples = zip(blocks(page, "python"), blocks(page, "text"), strict=True)
    ((program, output),) = (each for each in examples if "gym.Env" in each[0])
    exec(program, scope)
    assert capsys.readouterr().out == output
    return scope


@pytest.mark.long
def test_the_gymnasium_example_pays_what_the_table_does_round_for_round(gymnasium_example):
    moves, ended_at_the_deal = gymnasium_example["MOVES"], set()
    for table in (name for name in TABLES if name.startswith("blackjack/")):
        env, game = gymnasium_example["Blackjack"](table), engine.Game(TABLES[table].rules, seed=3)
        env.action_space.seed(3)
        for episode in range(150):
            (seen, info), view = env.reset(seed=None if episode else 3), game.deal(100)
            ended_at_the_deal.add(view.net)
            rewards, over = [], False
            while not over:
                action = env.action_space.sample(info["action_mask"])
                view = view if view.over else game.play(moves[action])
                assert seen in env.observation_space
                seen, reward, over, _, info = env.step(action)
                rewards.append(reward)
            assert sum(rewards) == view.net / 100
            assert env.step(moves.index("hit"))[1:4] == (0, True, False)
    assert {150, -100} <= ended_at_the_deal


@pytest.mark.parametrize("package", [engine, odds], ids=lambda package: package.__name__)
def test_every_public_name_has_a_docstring_whose_examples_run(package):
    scope = {name: getattr(each, name) for each in (engine, odds) for name in each.__all__}
    for name in package.__all__:
        text = inspect.getdoc(scope[name])
        assert len(text) > 60, name
        test = doctest.DocTestParser().get_doctest(text, scope.copy(), name, None, 0)
        assert doctest.DocTestRunner().run(test).failed == 0


def test_command_examples(capsys):
    examples = [block for page in PAGES for block in blocks(page, "console")]
    assert len(examples) >= 3
    for example in examples:
        command, _, output = example.partition("\n")
        assert main(shlex.split(command.removeprefix("$ casino "))) == 0
        assert capsys.readouterr().out == output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    own_text = page.read_text(encoding="utf-8")
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", own_text):
        text = (page.parent / (target or page.name)).read_text(encoding="utf-8")
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in text.lower().replace("'", "")
    assert all((page.parent / src).is_file() for src in re.findall('src="(.*?)"', own_text))


def test_the_manual_names_every_command_with_its_options():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES).replace("[no-]", "")
    for name, command in casino.commands.items():
        assert f"casino {name}" in manual
        for option in command.params:
            assert isinstance(option, click.Argument) or option.opts[0] in manual


def test_the_readme_leads_a_student_to_each_part_and_its_test():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    for part in ("Card", "Deck", "War", "Five-card blackjack", "The menu"):
        (row,) = re.findall(rf"^\| {part}\b.*", readme, re.MULTILINE)
        assert re.findall(r"\]\((\w+)/", row) == ["casino_web", "tests"]


def shuffle_by_the_book(seed, phrase, packs, left_out):
    """Written from docs/fair-shuffles.md, and sharing no code with the engine."""
    cards = [rank + suit for suit in "HDSC" for rank in "A23456789TJQK" for _ in range(packs)]
    for card in left_out:
        cards.remove(card)
    stream, block, i = b"", 0, len(cards) - 1
    while i >= 1:
        if not stream:
            message = block.to_bytes(4, "big") + phrase.encode("utf-8")
            stream, block = (
                hmac.new(bytes.fromhex(seed), message, hashlib.sha256).digest(),
                block + 1,
            )
        word, stream = int.from_bytes(stream[:4], "big"), stream[4:]
        if word < 2**32 - 2**32 % (i + 1):
            j = word % (i + 1)
            cards[i], cards[j] = cards[j], cards[i]
            i -= 1
    return cards


def assert_holds_by_the_book(file):
    assert hashlib.sha256(bytes.fromhex(file["seed"])).hexdigest() == file["commitment"]
    order = shuffle_by_the_book(file["seed"], file["phrase"], file["packs"], file["left_out"])
    assert order == file["order"]
    for run in file["dealt"]:
        assert order[run["position"] - 1 :][: len(run["cards"])] == run["cards"]


def test_the_test_vector_holds_by_the_book_and_by_the_command(tmp_path):
    (vector,) = blocks(ROOT / "docs" / "fair-shuffles.md", "json")
    assert_holds_by_the_book(json.loads(vector))
    (tmp_path / "vector.json").write_text(vector, encoding="utf-8")
    assert main(["verify", str(tmp_path / "vector.json")]) == 0


@pytest.mark.parametrize(("table", "rounds"), [("war/casino", 2), ("blackjack/quick", 25)])
def test_real_shuffles_hold_by_the_book(visitor, table, rounds):
    visitor.get("/shuffles")
    visitor.press("Set phrase", phrase="naïve 🂡")
    for _ in range(rounds):
        visitor.play(table, bet=1)
    visitor.get("/shuffles")
    links = visitor.press("New shuffle").links(".rounds a")
    assert links
    for link in links:
        assert_holds_by_the_book(visitor.client.get(f"{link}.json").json)
