"""A whole round of each game, played in JupyterLab."""

import pytest
from playwright.sync_api import expect


def start(lab, name, title):
    lab.scratch(f"from cardlib import panels\npanels.{name}(seed=1)")
    return lab.panel(title)


def button(panel, label):
    return panel.get_by_role("button", name=label, exact=True)


def click(panel, label, then):
    button(panel, label).click()
    expect(panel).to_contain_text(then)


def pick(panel, *names):
    for name in names:
        panel.get_by_role("button", name=name).click()


def type_cards(panel, label, cards):
    panel.get_by_label(label).fill(cards)
    panel.get_by_label(label).press("Enter")


def test_odds(lab):
    panel = start(lab, "OddsCalculator", "Odds calculator")
    type_cards(panel, "Cards seen", "As Zz")
    expect(panel.get_by_role("alert")).to_contain_text("Cannot read 'Zz'")
    type_cards(panel, "Cards seen", "As Ah")
    expect(panel).to_contain_text("2 in 50")
    click(panel, "Draw a card", "in 49")
    click(panel, "Put all back", "4 in 52")
    panel.get_by_label("Deck", exact=True).select_option("a shoe of 6 decks")
    panel.get_by_label("Rank").select_option("any")
    panel.get_by_label("Suit").select_option("hearts")
    expect(panel).to_contain_text("78 in 312")
    expect(panel.get_by_alt_text("Two of Hearts (lit)")).to_be_visible()


def test_show_hand(lab):
    panel = start(lab, "ShowHandTable", "Show Hand")
    for said in ["3 of 5", "4 of 5", "All five cards"]:
        click(panel, "Next card", said)
    expect(panel.get_by_alt_text("face down")).to_have_count(2)
    pick(panel, "Seat 2")
    click(panel, "Show hands", "Good call. Seat 2 wins.")
    expect(panel).to_contain_text("aces beat fours")
    click(panel, "New deal", "2 of 5")
    panel.get_by_label("Deck").select_option("28 cards")
    panel.get_by_label("Players").select_option("6")
    expect(panel.get_by_role("alert")).to_contain_text("5 players at most")
    expect(panel.get_by_label("Players")).to_have_value("3")


def test_niu_niu(lab):
    panel = start(lab, "NiuNiuTable", "Niu Niu")
    pick(panel, "Queen of Diamonds", "King of Clubs", "Jack of Clubs")
    click(panel, "Play these three", "✓ Right.")
    expect(panel).to_contain_text("You lose 10. Bull 8 beats bull 2.")
    click(panel, "Deal", "Click three cards")
    click(panel, "No bull", "✓ Right. No three of your cards")
    panel.get_by_label("Rules").select_option("all pay 1")
    click(panel, "Deal", "Click three cards")
    click(panel, "Show me", "beats")
    expect(panel.get_by_alt_text("after round 1")).to_be_visible()


@pytest.mark.smoke
def test_blackjack(lab):
    panel = start(lab, "BlackjackTable", "Blackjack")
    expect(button(panel, "Deal")).to_be_disabled()
    panel.get_by_label("Coach").check()
    expect(panel).to_contain_text("the best move is to stand")
    click(panel, "Hit", "You lose 5. You are over 21.")
    expect(button(panel, "Hit")).to_be_disabled()
    panel.get_by_label("Step").select_option("10")
    click(panel, "Bet +", "Bet: 10")
    click(panel, "Bet −", "Bet: 1Bet")
    click(panel, "New game", "Bankroll: 100")
    panel.get_by_label("Rules").select_option("classic")
    click(panel, "Deal", "Double doubles")
    button(panel, "Double").click()
    expect(panel.get_by_alt_text("after round 1")).to_be_visible()
    expect(panel.get_by_alt_text("face down")).to_have_count(0)


def test_five_card_draw(lab):
    panel = start(lab, "FiveCardDraw", "Five-card draw")
    panel.get_by_label("Coach").check()
    expect(panel).to_contain_text("yours would cost")
    pick(panel, "Queen of Diamonds", "King of Clubs", "Four of Spades")
    expect(panel.get_by_role("button", name="Replace", pressed=True)).to_have_count(3)
    click(panel, "Draw", "less your bet of 5")
    expect(panel).to_contain_text("no choice is better than yours")
    panel.get_by_label("Play against").select_option("a second hand")
    click(panel, "Deal", "Click the cards")
    click(panel, "Draw", "Second hand: ")


def test_winning_chances(lab):
    panel = start(lab, "WinningChances", "Winning chances")
    type_cards(panel, "Board", "Qs 7s 2d 3h")
    expect(panel).to_contain_text("Hand 1 wins 15.91%")
    click(panel, "Deal a board card", "The board is complete.")
    click(panel, "Clear the board", "1,712,304")
    type_cards(panel, "Hand 3", "7c 8c")
    expect(panel).to_contain_text("Hand 3 wins")
    button(panel, "Random hands").click()
    expect(panel.get_by_label("Hand 1")).not_to_have_value("As Ks")


def test_a_round_by_keyboard_in_a_narrow_window(lab):
    panel = start(lab, "NiuNiuTable", "Niu Niu")
    lab.page.set_viewport_size({"width": 390, "height": 900})

    def press(*keys):
        for key in keys:
            lab.page.keyboard.press(key)

    panel.get_by_label("Rules").focus()
    press("Tab", "Space", "ArrowRight", "Enter", "5")
    expect(button(panel, "Play these three")).to_be_enabled()
    button(panel, "Play these three").focus()
    press("Space")
    expect(panel).to_contain_text("✓ Right.")
    expect(button(panel, "Deal")).to_be_focused()
    press("Enter")
    expect(panel.locator("[data-pick]").first).to_be_focused()
    assert panel.evaluate("box => box.scrollWidth <= box.clientWidth")
