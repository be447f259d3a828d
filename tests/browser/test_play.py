import pytest
from playwright.sync_api import expect

from casino_web.engine import Move
from casino_web.engine.play.layout import Layout
from tests.browser.chromium import PHONE
from tests.browser.tour import play_until_asked_the_count
from tests.helpers import QUICK, STRIP, stack

RECORD_ANNOUNCEMENTS = """() => {
  window.heard = [];
  const region = document.querySelector("#announcer");
  new MutationObserver(() => region.textContent && heard.push(region.textContent))
    .observe(region, { childList: true });
}"""


def focus(tab):
    return tab.page.evaluate("document.activeElement.innerText || document.activeElement.id")


def test_a_newcomer_plays_both_games(either_tab):
    tab = either_tab
    tab.page.goto("/")
    tab.follow("War", exact=True)
    tab.follow("Simple War")
    tab.sit("war/simple", "KH 7C")
    tab.page.get_by_label("Bet").fill("$25")
    tab.key("Enter")
    assert tab.text("#sentence") == "Your King beats the dealer's 7. You win $25."

    tab.sit(QUICK, "TH 2S TD 4C 3C KS")
    tab.press("Deal", "Hit", "Stand")
    dealer = tab.page.get_by_role("group", name="Dealer's hand")
    expect(dealer.get_by_role("img", name="King of Spades")).to_be_visible()
    assert tab.text("#bankroll") == "$1,050"


def test_keys_play_in_place_keep_the_focus_and_announce_each_step_once(tab):
    tab.sit(QUICK, "TH 2S TD 4C 3C KS")
    tab.page.evaluate(RECORD_ANNOUNCEMENTS)
    back_list, focused = tab.page.evaluate("history.length"), []
    for heard, key in enumerate("dhs", 1):
        tab.key(key)
        focused.append(focus(tab))
        expect(tab.page.locator("#announcer")).not_to_be_empty()
        assert len(tab.page.evaluate("heard")) == heard
    assert focused == ["Hit", "Hit", "Deal"]
    assert tab.page.evaluate("history.length") == back_list
    deal, hit, stand = tab.page.evaluate("heard")
    assert deal.startswith("You get 10 of Hearts. You get 2 of Spades. Dealer gets 10 of Diamonds.")
    assert hit.startswith("You get 3 of Clubs. You have 15.")
    assert stand.startswith("Dealer turns 4 of Clubs. Dealer gets King of Spades.")
    assert "You win $10. Bankroll $1,010." in stand


@pytest.mark.long
def test_the_focus_does_not_stay_on_a_move_that_would_stake_more(tab):
    tab.sit(STRIP, "8 8 6 T 3 T T")
    tab.press("Deal", "Split", "Double")
    assert focus(tab) == "Hit"


@pytest.mark.long
def test_a_reset_a_new_hint_and_a_drills_first_card_are_announced(tab):
    announcer = tab.page.locator("#announcer")
    tab.sit(QUICK, "T 9 7 5")
    tab.press("Reset")
    expect(announcer).to_contain_text("The table is clear")
    tab.press("Deal", "Hints")
    expect(announcer).to_contain_text("Best move: Stand")
    tab.page.goto("/train/running-count?start=1")
    expect(announcer).to_contain_text(" of ")


@pytest.mark.long
def test_the_count_question_takes_the_focus_and_keeps_it_after_a_slip(tab):
    tab.page.goto(f"/{STRIP}")
    tab.press("Ask me")
    play_until_asked_the_count(tab)
    assert focus(tab) == "count"
    tab.page.keyboard.type("abc")
    tab.key("Enter")
    assert (focus(tab), tab.page.input_value("#count")) == ("count", "abc")
    assert tab.page.reload().status == 200


@pytest.mark.long
def test_letter_keys_can_be_switched_off(tab):
    tab.page.goto("/war/even")
    tab.page.get_by_label("Letter keys").uncheck()
    tab.page.reload()
    tab.page.keyboard.press("d")
    tab.press("Reset")
    tab.page.goto("/history")
    assert "No rounds here yet" in tab.text("main")


@pytest.mark.long
def test_a_typed_bet_outlives_a_change_of_coach(tab):
    tab.page.goto(f"/{QUICK}")
    tab.page.fill("#bet", "35")
    tab.press("Hints")
    assert (focus(tab), tab.page.input_value("#bet")) == ("Hints", "35")


@pytest.mark.long
@pytest.mark.parametrize("how", ["tap", "type"])
def test_a_bet_outlives_a_reload_and_the_choice_of_a_side_bet(tab, how):
    tab.sit(STRIP, "A K 9 7")
    tab.page.fill("#bet", "500")
    tab.press("Deal")
    tab.rest()
    tab.button("Add $5").click() if how == "tap" else tab.page.fill("#bet", "5")
    expect(tab.page.locator("#outlay")).to_have_text("The next deal stakes $5.")
    tab.page.reload()
    assert tab.page.input_value("#bet") == "5"
    tab.follow("Spots, players and side bets")
    tab.page.get_by_label("Stake on 21+3").fill("2")
    tab.press("Play this way")
    assert tab.page.input_value("#bet") == "5"


@pytest.mark.long
def test_chips_tapped_while_the_server_is_away_are_in_the_bet_when_it_is_back(tab):
    tab.page.goto("/war/even")
    tab.page.route("**/even", lambda route: route.abort())
    for chip in ("Add $25", "Add $5"):
        tab.button(chip).click()
    expect(tab.page.locator("#offline")).to_be_visible()
    tab.rest()
    tab.button("Deal").click()
    tab.until_new_page(lambda: tab.page.unroute_all(behavior="wait"))
    assert "$30" in tab.text("#sentence")


@pytest.mark.long
def test_a_refused_bet_takes_the_focus_to_the_field(tab):
    tab.page.goto("/war/even")
    tab.page.fill("#bet", "12,50")
    tab.press("Deal")
    assert (focus(tab), tab.page.input_value("#bet")) == ("bet", "12,50")


@pytest.mark.long
@pytest.mark.parametrize("the_move_arrived", [False, True])
def test_play_resumes_when_an_unreachable_server_is_back(tab, the_move_arrived):
    def cut_off(route):
        if the_move_arrived:
            route.fetch()
        route.abort()

    tab.sit(QUICK, "2 3 9 7 4 5")
    tab.press("Deal")
    tab.page.route("**/quick", cut_off)
    tab.rest()
    tab.button("Hit").click()
    expect(tab.page.locator("#offline")).to_be_visible()
    tab.until_new_page(lambda: tab.page.unroute_all(behavior="wait"))
    expect(tab.page.locator("#offline")).to_be_hidden()
    assert tab.text("#sentence") == "You have 9. Your move."


@pytest.mark.long
def test_the_edge_follows_the_rules_as_they_are_chosen(tab):
    tab.page.goto("/blackjack/custom/rules")
    tab.page.get_by_label("6:5").check()
    expect(tab.page.locator(".figure")).to_have_text("House edge 1.69%", timeout=15_000)
    tab.page.get_by_label("1:1").check()
    tab.press("Use these rules")
    expect(tab.page.locator("#about")).to_contain_text("House edge 2.60%", timeout=15_000)


@pytest.mark.long
def test_a_figure_is_never_shown_for_other_choices_than_those_on_screen(either_tab):
    page, held = either_tab.page, []
    page.goto("/blackjack/custom/rules")
    page.route("**/rules", lambda route: held.append(route))
    page.get_by_label("6:5").check()
    expect(page.locator(".figure")).to_be_hidden()
    assert "ork" in page.locator(".unpriced").inner_text()
    page.unroute_all(behavior="ignoreErrors")
    page.goto("/history")
    page.go_back()
    expect(page.locator(".figure")).to_have_text("House edge 0.33%")
    expect(page.get_by_label("3:2")).to_be_checked()


@pytest.mark.long
def test_back_after_the_skip_link_shows_the_page_of_its_address(tab):
    tab.page.goto("/war/even")
    tab.page.get_by_role("link", name="Skip to the content").press("Enter")
    tab.rig(lambda account: (stack(account, QUICK, "T 9 T 8"), account.deal(QUICK, 100)))
    tab.press("Deal")
    assert tab.text("h1") == "Quick 21"
    tab.rig(lambda account: account.play(QUICK, Move.STAND))
    tab.page.go_back()
    expect(tab.page.locator("h1")).to_have_text("Even War")


@pytest.mark.long
def test_a_refused_preview_is_not_taken_for_the_figure_of_the_new_choices(tab):
    tab.page.goto("/blackjack/custom/rules")
    tab.page.evaluate("document.querySelector('[name=csrf_token]').value = 'stale'")
    tab.until_new_page(tab.page.get_by_label("6:5").click)
    assert "gone stale" in tab.text(".notice")
    expect(tab.page.get_by_label("3:2")).to_be_checked()
    assert tab.text(".figure") == "House edge 0.33%"


@pytest.mark.long
def test_a_stale_deal_says_so_and_announces_no_other_tabs_round(tab):
    tab.page.goto("/war/even")
    tab.rig(lambda account: account.deal("war/even", 1000))
    tab.page.evaluate(RECORD_ANNOUNCEMENTS)
    tab.press("Deal")
    expect(tab.page.locator("#announcer")).to_contain_text("nothing was played")
    assert len(tab.page.evaluate("heard")) == 1


@pytest.mark.long
def test_a_preset_fills_the_placard_and_each_rules_worth_follows_the_choices(tab):
    tab.page.goto("/blackjack/custom/rules")
    tab.follow("Vegas 6:5")
    expect(tab.page.locator("#blackjack_pays-0-effect")).to_have_text("saves $1.36", timeout=60_000)
    tab.rest()
    tab.page.check("#blackjack_pays-0")
    expect(tab.page.locator("#blackjack_pays-1-effect")).to_have_text("costs $1.36", timeout=60_000)


@pytest.mark.long
def test_a_full_table_is_acted_out_and_the_hand_in_play_is_the_largest(open_tab):
    tab = open_tab(viewport=PHONE, reduced_motion="no-preference")
    tab.rig(lambda account: account.set_layout(STRIP, Layout(3, 2, (("pairs", 500),))))
    tab.sit(STRIP, "8 8 6 5 7H 7D 2 4 Q K 6 T 3 T 9 9")
    tab.press("Deal")
    assert tab.page.locator(".ledger b:visible").count() == 0
    tab.until_still()
    widths = tab.page.eval_on_selector_all(".hands .card", "all => all.map((c) => c.clientWidth)")
    in_play = tab.page.locator("[aria-current] .card").first.bounding_box()["width"]
    assert in_play > 1.3 * sorted(widths)[-3]


@pytest.mark.long
def test_a_message_arrives_with_a_page_that_has_other_styles(tab):
    tab.page.goto("/blackjack/custom/rules")
    tab.press("Use these rules")
    assert "in use already" in tab.text(".felt .notice")
    expect(tab.page.locator(".play")).to_have_css("display", "flex")
    assert tab.page.locator("link[href$='rooms.css']").count() == 0

    tab.rig(lambda account: account.cash_out())
    tab.press("Deal")
    assert "nothing was played" in tab.text(".notice")


@pytest.mark.long
def test_after_enter_typing_replaces_the_bet_and_d_still_deals(tab):
    tab.sit("war/even", "K 2 K 2 K 2 K 2")
    tab.page.fill("#bet", "20")
    tab.key("Enter")
    for typed, key, bankroll in [
        ("5", "Enter", 1025),
        ("", "d", 1030),
        ("7 dollars", "Enter", 1037),
    ]:
        tab.rest()
        tab.page.keyboard.type(typed)
        tab.key(key)
        assert tab.text("#bankroll") == f"${bankroll:,}"


@pytest.mark.long
def test_enter_deals_the_bet_that_was_just_typed_or_tapped(tab):
    tab.sit("war/even", "K 2 K 2 K 2")
    tab.press("Deal")
    tab.page.keyboard.type("75")
    tab.key("Enter")
    assert tab.text("#bankroll") == "$1,085"
    tab.button("Add $5").click()
    tab.key("Enter")
    assert tab.text("#bankroll") == "$1,090"


@pytest.mark.long
def test_enter_alone_never_goes_to_war(tab):
    tab.sit("war/casino", "8 8 2 3 4 J 5")
    tab.page.focus("#bet")
    tab.key("Enter")
    tab.rest()
    tab.page.keyboard.press("Enter")
    tab.page.keyboard.press("Tab")
    assert (focus(tab), tab.text("#bankroll")) == ("Go to war", "$990")
    tab.key("Enter")
    assert tab.text("#bankroll") == "$1,010"


@pytest.mark.long
@pytest.mark.parametrize("mend", ["type", "Clear"])
def test_a_refusal_goes_when_the_bet_is_mended_and_the_bet_outlives_reset(tab, mend):
    tab.page.goto(f"/{STRIP}")
    tab.page.fill("#bet", "12,50")
    tab.press("Deal")
    tab.rest()
    tab.page.keyboard.type("25") if mend == "type" else tab.button("Clear").click()
    expect(tab.page.locator("#bet-error, [aria-invalid]")).to_have_count(0)
    tab.page.fill("#bet", "$45")
    tab.button("Add $5").click()
    expect(tab.page.locator("#outlay")).to_have_text("The next deal stakes $50.")
    tab.press("Reset")
    assert tab.page.input_value("#bet") == "50"


@pytest.mark.long
def test_a_table_shows_what_the_moment_needs(open_tab):
    def in_sight():
        return tab.page.locator(".controls button:visible, #reset:visible").all_inner_texts()

    tab = open_tab(viewport=PHONE)
    tab.sit(STRIP, "8 8 9 T")
    assert "Hit" not in in_sight()
    tab.press("Deal")
    assert in_sight() == ["Hit", "Stand", "Double", "Split", "Surrender"]
    tab.press("Stand")
    tab.sit(QUICK, "8 8 9 T")
    tab.page.fill("#bet", "5000")
    tab.press("Deal")  # which is refused
    assert {"Reset", "Hit", "Stand", "Deal"} < set(in_sight())
    tab.page.fill("#bet", "10")
    tab.press("Deal")
    assert in_sight() == ["Reset", "Hit", "Stand", "Deal"]


@pytest.mark.long
@pytest.mark.parametrize(("table", "seats"), [(STRIP, 5), ("blackjack/downtown", 4)])
def test_the_form_offers_just_the_layouts_that_fit(open_tab, table, seats):
    page = open_tab(java_script_enabled=False).page
    page.goto(f"/{table}/layout")
    for spots in (1, 2, 3):
        page.check(f"[name=spots][value='{spots}']")
        assert page.locator("[name=others]:visible").count() == seats - spots + 1
    page.check("[name=spots][value='1']")
    for others in range(seats):
        page.check(f"[name=others][value='{others}']")
        assert page.locator("[name=spots]:visible").count() == min(3, seats - others)
