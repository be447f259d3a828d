"""Each line of who needs what, read back from its words and set against the real engine."""

import random
import re
from itertools import chain

import pytest

from casino_web.engine.blackjack.round import BlackjackRound
from casino_web.engine.blackjack.score import hand_score
from casino_web.engine.cards import PACK
from casino_web.engine.match.match import RULES, Match, nearest_bet
from casino_web.engine.match.replay import Replay
from casino_web.engine.moves import Move
from casino_web.engine.play.spot import Purse, Spot
from casino_web.web.match.words import Voice
from casino_web.web.store.matches import MatchSeat, StoredMatch
from tests.matches import on_top, take

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve"]
STAKING = {Move.DOUBLE, Move.SPLIT, Move.INSURE}


def last_round(shuffler, *chips):
    match = Match(len(chips), 10, shuffler)
    match.history, match.number = [chips], 10
    return match


def lines(match):
    seats = tuple(map(MatchSeat, NAMES[: len(match.chips)]))
    voice = Voice(StoredMatch("", "", rounds=10, seats=seats), "a watcher")
    needs = voice.needs(Replay(match, []))
    return [needs.get(seat, "") for seat in range(len(seats))]


@pytest.mark.parametrize(
    ("chips", "said"),
    [
        (600, "Needs 670 to top Bob's 1,265: more than a plain win."),
        (460, "No bet is enough to top Bob's 1,265."),
    ],
)
def test_before_the_bets_no_seat_is_offered_more_than_a_blackjack_could_pay(chips, said):
    assert lines(last_round(on_top(""), chips, 1265))[0] == said


@pytest.mark.parametrize(
    ("cards", "chips", "choices", "said"),
    [
        (
            "T T  T 8  7 T",
            (1000, 1000),
            (100, 100, "stand"),
            [
                "First, if the dealer makes 18 or 19, unless Bob wins.",
                "Has only an outside chance.",
            ],
        ),
        (
            "T 9  A K  A 7",
            (1260, 1000),
            (10, 200),
            [
                "First, if the dealer has blackjack.",
                "First, if the dealer makes 17 to 21 or busts.",
            ],
        ),
        (
            "6 5  6 5  7 T",
            (1150, 1000),
            (10, 100),
            ["First, unless Bob wins double.", "First with a double win."],
        ),
        (
            "6 5  6 5  7 T",
            (1500, 1000),
            (10, 100),
            ["Safe, with no further bet.", "Too far behind, as the bets stand."],
        ),
        (
            "T 6  T 9  7 T  T",
            (1300, 1000),
            (200, 200, "hit"),
            ["First, unless Bob wins.", "First with a win."],
        ),
        ("6 5  T 9  4 T  T", (2000, 1100), (500, 400, "double"), ["Safe.", None]),
    ],
)
def test_who_needs_what(cards, chips, choices, said):
    told = lines(take(last_round(on_top(cards), *chips), *choices))
    assert [wanted and line for line, wanted in zip(told, said, strict=True)] == said


def an_ending(match, rng):
    """Play the round on at random, from what can be seen. Gives it, and who staked more."""
    now = match.round
    hole = rng.choice(
        [card for card in PACK[:13] if Move.INSURE in now.offered or not natural(now, card)]
    )
    seen = [hole if at in now.face_down else card for at, card in enumerate(now.cards)]
    # Few kinds of card bring up resplits, and every result of the dealer's.
    kinds = rng.sample(PACK, 3) + now.cards[: 2 * len(now.spots)] if rng.random() < 0.5 else PACK
    cards = chain(seen, iter(lambda: rng.choice(kinds), None))
    spots = [Spot(bet, Purse(match.chips[seat])) for seat, bet in match.bets.items()]
    round_, staked_more = BlackjackRound(RULES, cards.__next__, spots), set()
    for move in now.moves:
        round_.play(move)
    while not round_.over:
        if (move := rng.choice([*round_.legal_moves, round_.legal_moves[1]])) in STAKING:
            staked_more.add(spots.index(round_.spot))
        round_.play(move)
    while RULES.dealer_draws(hand_score(round_.dealer.cards)):  # as she would for a waiting hand
        round_.dealer.cards.append(next(cards))
    return round_, staked_more


def natural(round_, hole):
    return hand_score([round_.up_card, hole]).natural


def dealer_did(words, round_):
    score = hand_score(round_.dealer.cards)
    if score.natural or score.bust:
        return ("blackjack" if score.natural else "busts") in words
    if run := re.search(r"(\d+) to (\d+)", words):
        return int(run[1]) <= score.total <= int(run[2])
    return str(score.total) in words


def is_met(line, seat, round_, staked_more):
    """Whether all that a line asks for has come about."""
    bets = [sum(hand.net for hand in spot.hands) / spot.bet for spot in round_.spots]
    own, ifs, unless = re.fullmatch(
        r"(?:Safe.*|First(?: with (.+?))?)(?:, if (.+?))?(?:, unless (.+))?\.", line
    ).groups("")

    def named(pattern, text):
        groups = re.findall(rf"((?:[A-Z]\w+(?:, | and | or )?)+) {pattern}", text)
        return [
            bets[NAMES.index(name)] for each in groups for name in re.findall(r"[A-Z]\w+", each)
        ]

    dealer = re.match("the dealer (.+?)(?: and |$)", ifs)
    return all(
        [
            {"": True, "a win or a tie": bets[seat] >= 0, "a win": bets[seat] > 0}.get(
                own, bets[seat] >= 2
            ),
            own == "a double win" or seat not in staked_more,
            not dealer or dealer_did(dealer[1], round_),
            *(each < 0 for each in named("loses?", ifs)),
            *(each <= -1 for each in named("loses? in full", ifs)),
            *(each <= 0 for each in named("wins(?! double)", unless)),
            *(each < 2 for each in named("wins double", unless)),
        ]
    )


@pytest.mark.parametrize(
    "seeds", [range(40), *(pytest.param(range(n, 600, 2), marks=pytest.mark.long) for n in (0, 1))]
)
def test_every_line_holds_however_the_round_ends(seeds):
    offered, came_about = 0, 0
    for rng in map(random.Random, seeds):
        chips = [rng.randrange(700, 1400, 25) for _ in range(rng.choice([2, 2, 3, 5]))]
        match = last_round(rng.shuffle, *chips)
        take(match, *(nearest_bet(rng.choice([10, 50, 200, 500]), each) for each in chips))
        while match.turn is not None:
            told, met = lines(match), set()
            if any(line.startswith("Safe") for line in told):
                assert sum(line.startswith("Too far behind") for line in told) == len(told) - 1
            for round_, staked_more in (an_ending(match, rng) for _ in range(12)):
                final = [spot.purse.left for spot in round_.spots]
                for seat, line in enumerate(told):
                    lead = final[seat] - max(final[:seat] + final[seat + 1 :])
                    if line.startswith(("Safe", "First")) and is_met(
                        line, seat, round_, staked_more
                    ):
                        assert lead > 0, line
                        met.add(seat)
                    elif line.endswith("as the bets stand.") and staked_more <= {seat}:
                        assert lead < 0 or (lead == 0 and "share" in line), line
            offered += sum(line.startswith(("Safe", "First")) for line in told)
            came_about += len(met)
            match.take(rng.choice(match.round.legal_moves))
    assert came_about > 0.6 * offered  # a dozen endings miss some of the rarer ways
