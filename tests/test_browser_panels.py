"""Every control of the first chapters' panels, clicked in JupyterLab."""

from playwright.sync_api import expect


def click(panel, label):
    panel.get_by_role("button", name=label, exact=True).click()


def test_card_explorer(lab):
    lab.scratch("from cardlib import panels", *["panels.CardExplorer(seed=1)"] * 2)
    panel, twin = lab.panel("Card explorer").first, lab.panel("Card explorer").last
    expect(twin).to_contain_text("Ten of Spades")
    panel.get_by_label("Rank").select_option("Q")
    panel.get_by_label("Suit").select_option("hearts")
    expect(panel.get_by_alt_text("Queen of Hearts")).to_be_visible()
    expect(panel).to_contain_text("(1, 11)")
    for typed, shown in [("黑桃A", "('♠', 1)"), ("Zs", "Cannot read 'Zs'")]:
        panel.get_by_label("Or type one").fill(typed)
        panel.get_by_label("Or type one").press("Enter")
        expect(panel).to_contain_text(shown)
    click(panel, "Random card")
    expect(panel).to_contain_text("Queen of Clubs")
    expect(panel.get_by_role("alert")).to_have_count(0)
    expect(twin).to_contain_text("Ten of Spades")


def test_shuffle_stepper(lab):
    lab.scratch("from cardlib import panels", "panels.ShuffleStepper(seed=1)")
    panel = lab.panel("Shuffle stepper")
    expect(panel.get_by_alt_text("(lit)")).to_have_count(5)
    panel.get_by_label("With the off-by-one").check()
    for lit in [4, 3, 2, 1]:
        expect(panel.get_by_alt_text("(lit)")).to_have_count(lit)
        click(panel, "Next swap")
    expect(panel).to_contain_text("ended where they began: 0")
    expect(panel.get_by_role("button", name="Next swap")).to_be_disabled()
    click(panel, "Start again")
    expect(panel).to_contain_text("Nothing has moved yet")


def test_shuffle_lab(lab):
    lab.scratch(
        "from cardlib import panels\ndef mine(items, rng):\n    items[99] = 0",
        "panels.ShuffleLab(mine, seed=1)",
    )
    panel = lab.panel("Shuffle lab")
    expect(panel).to_contain_text("IndexError")
    panel.get_by_label("Shuffle", exact=True).select_option("the off-by-one")
    expect(panel).to_contain_text("No card ever stays")
    click(panel, "Shuffle 600 more times")
    expect(panel).to_contain_text("Orders in 1,200 shuffles")
    panel.get_by_label("Cards to count").select_option("4")
    expect(panel.get_by_role("row")).to_have_count(24)
    panel.get_by_label("Shuffle", exact=True).select_option("Fisher–Yates")
    expect(panel).to_contain_text("No bias was found")
    expect(panel.get_by_role("img")).to_have_count(1)  # redrawn, not piled up


def test_dealing_table(lab):
    lab.scratch("from cardlib import panels", "panels.DealingTable(seed=1)")
    panel = lab.panel("Dealing table")
    expect(panel).to_contain_text("Cards left: 37")
    panel.get_by_label("Deck").select_option("28 cards, eight and up")
    panel.get_by_label("Players").select_option("4")
    panel.get_by_label("Cards each").select_option("6")
    click(panel, "Deal")
    expect(panel).to_contain_text("Seat 3")
    click(panel, "Deal")
    expect(panel.get_by_role("alert")).to_contain_text("takes 24 cards, but the deck has 4 left")
    click(panel, "New deck")
    expect(panel).to_contain_text("Cards left: 28")


def test_showdown(lab):
    lab.scratch("from cardlib import panels", "panels.Showdown(seed=1)")
    panel = lab.panel("Showdown")
    for asked, guess in enumerate(["Hand A wins", "Hand B wins", "They tie"], 1):
        click(panel, guess)
        expect(panel).to_contain_text(f"of {asked}")
        expect(panel).to_contain_text("beat")
        click(panel, "Next hands")
        expect(panel).to_contain_text("Which hand wins?")
    panel.get_by_label("Close calls only").check()
    expect(panel.get_by_label("Deal")).to_be_disabled()
    panel.get_by_label("Close calls only").uncheck()
    panel.get_by_label("Deal").select_option("ties")
    expect(panel.get_by_label("Deal")).to_be_enabled()
    click(panel, "They tie")
    expect(panel).to_contain_text("✓ Right. They tie.")


def test_a_saved_panel_reopens_as_a_still_picture(lab):
    name = lab.scratch("from cardlib import panels", "panels.Showdown(seed=1)")
    expect(lab.panel("Showdown")).to_be_visible()
    lab.save()
    saved = (lab.folder / name).read_text(encoding="utf-8")
    assert "cardlib-still" in saved and "widget-view" not in saved
    (lab.folder / f"copy_{name}").write_text(saved, encoding="utf-8")
    lab.open(f"copy_{name}")
    expect(lab.page.get_by_text("A still picture.")).to_be_visible()
    expect(lab.page.locator(".jp-OutputArea-output img")).to_have_count(10)
