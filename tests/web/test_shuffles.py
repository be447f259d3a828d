import json

from casino_web.engine.shuffle.proof import read_proof
from tests.helpers import QUICK
from tests.visitor import Visitor

PHRASE = ' <b>"lucky"</b> 🂡 שלום\u202e'


def retire(visitor):
    visitor.get("/shuffles")
    return visitor.get(visitor.press("New shuffle").links(".rounds a")[0])


def download(visitor, page):
    return visitor.client.get(page.links("[href$=json]")[0]).data


def test_the_commitment_shown_before_the_phrase_is_the_one_that_is_proved(visitor):
    assert "/shuffles" in visitor.play("war/even").links()
    promised = visitor.get("/shuffles").text_of("#next-commitment")
    visitor.press("Set phrase", phrase=PHRASE)
    assert read_proof(download(visitor, retire(visitor))).shuffle.phrase == ""

    dealt = visitor.play("war/even").hand() + visitor.page.hand("Dealer's hand")
    page = retire(visitor)
    proof = read_proof(download(visitor, page))
    assert (proof.commitment, proof.shuffle.phrase, proof.fault()) == (promised, PHRASE, None)
    assert [str(card) for card in proof.dealt[0].cards] == dealt
    assert "Verified" in page.text
    assert page.soup.q.get_text() == PHRASE


def test_recycled_discards_are_a_shuffle_that_can_be_checked(visitor):
    visitor.get(f"/{QUICK}")
    visitor.press("Off")
    for _ in range(30):
        visitor.play(QUICK, bet=1)
    retire(visitor)
    pages = [visitor.get(link) for link in visitor.get("/shuffles").links(".rounds a")]
    proofs = [read_proof(download(visitor, page)) for page in pages]
    assert [proof.fault() for proof in proofs] == [None] * len(proofs)
    assert len(proofs) >= 3
    for proof in proofs[1:]:
        assert tuple(card for run in proof.dealt for card in run.cards) == proof.order


def test_a_stacked_deck_fails_the_check(visitor):
    visitor.deal(QUICK, "AH KH AS KS")
    assert "A dealt card is wrong" in retire(visitor).text


def everything_on_show(visitor, commitment):
    paths = ["/", f"/{QUICK}", "/shuffles", "/history", "/history/1", "/history.csv", "/stats"]
    paths += [f"/shuffles/{commitment}", f"/shuffles/{commitment}.json"]
    return "".join(visitor.get(path).html for path in paths)


def test_no_seed_is_shown_until_the_last_round_from_its_deck_is_over(app, visitor):
    visitor.deal(QUICK, "A K 9 7")
    shuffle = visitor.account().shoe.shuffle
    visitor.deal(QUICK, "2 3 9 7", "Hit", leave=4)
    assert shuffle.seed.hex() not in everything_on_show(visitor, shuffle.commitment)
    visitor.get("/shuffles")
    assert "Finish your round" in visitor.press("New shuffle").alerts
    assert "Finish your round" in visitor.press("Set phrase", phrase="late").alerts

    visitor.get(f"/{QUICK}")
    visitor.press("Stand")
    assert shuffle.seed.hex() in everything_on_show(visitor, shuffle.commitment)
    assert shuffle.seed.hex() not in everything_on_show(Visitor(app), shuffle.commitment)


def test_burned_cards_are_shown_once_the_shoe_is_retired(visitor):
    visitor.deal("war/casino", "8H 8S 2D 3D 4D KS 5S", "Go to war")
    assert visitor.get("/history/1").hand("Burned cards") == ["Face-down card"] * 3
    assert json.loads(download(visitor, retire(visitor)))["dealt"][0]["cards"][2] == "2D"
    assert visitor.get("/history/1").hand("Burned cards")[0] == "2 of Diamonds"


def test_a_phrase_past_the_limit_is_refused_and_kept_in_the_field(visitor):
    visitor.get("/shuffles")
    page = visitor.press("Set phrase", phrase="é" * 65)
    assert "65 characters, of 64" in page.alerts
    assert (page.form("Set phrase")[1]["phrase"], visitor.account().shoe.phrase) == ("é" * 65, "")


def test_a_new_player_plays_the_next_commitment_first(visitor):
    promised = visitor.get("/shuffles").text_of("#next-commitment")
    later = visitor.page.text_of("#later-commitment")
    visitor.press("Set phrase", phrase="mine")
    visitor.play("war/even")
    page = visitor.get("/shuffles")
    assert page.text_of("#current-commitment, #next-commitment") == f"{promised} {later}"
    proof = read_proof(download(visitor, retire(visitor)))
    assert (proof.commitment, proof.shuffle.phrase) == (promised, "mine")


def test_a_deck_has_its_proof_as_soon_as_its_last_card_is_dealt(visitor):
    visitor.get("/war/even")
    for _ in range(26):
        visitor.press("Deal", bet="1")
    assert visitor.page.text_of("#cards-left") == "0 cards left"
    (link,) = visitor.get("/shuffles").links(".rounds a")
    assert "The 52 cards dealt match." in visitor.get(link).text
    assert visitor.play("war/even").text_of("#cards-left") == "50 cards left"


def test_erasing_leaves_no_scoreboard_or_proof_of_the_erased_rounds(visitor):
    visitor.play("war/simple")
    visitor.play("war/even")
    visitor.get("/history/erase")
    visitor.press("Erase my history")
    for table in ("war/simple", "war/even"):
        assert visitor.get(f"/{table}").text_of("#scoreboard") == "Player 0 Dealer 0 Ties 0"
    assert visitor.get("/shuffles").links(".rounds a") == []
    visitor.play("war/even")
    assert "The 2 cards dealt match. Don't" in retire(visitor).text


def test_the_page_claims_that_nobody_can_steer_the_cards_only_once_there_is_a_phrase(visitor):
    assert "could have picked" in visitor.get("/shuffles").text_of(".lead")
    assert "steer" not in visitor.page.text
    assert "Neither side can steer" in visitor.press("Set phrase", phrase="mine").text_of(".lead")
