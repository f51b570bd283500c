"""The usual mistake behind an error with cards: a pattern of the error, an id and a sentence."""

ERROR_MISTAKES = {
    r"no card of rank \w+_JOKER": (
        "joker-rank",
        "`Rank` holds the two jokers too. `cards.RANKS` has just the 13 usual ranks.",
    ),
    r"'Hand' object (has no attribute '(app|ext|ins|pop|rem|sort|rev|cop)|does)": (
        "hand",
        "A `Hand` is a tuple. To change it, make `list(hand)`.",
    ),
    r"'Hand' object has no attribute '(rank|suit)'": (
        "hand-for-card",
        "A whole `Hand` is used as one card. Even `deck.draw(1)` gives a `Hand`. Take its card "
        "out with `[0]`, or add it to a list with `+=`, and not with `append`.",
    ),
    r"'Deck' object does not support item assignment": (
        "deck-item",
        "A `Deck` changes only through its own methods. To shuffle it, write `deck.shuffle(rng)`.",
    ),
    r"Deck.__init__\(\) takes 1 positional": (
        "deck-of-cards",
        "To make a deck of some cards, write `Deck.from_cards(cards)`.",
    ),
    r"^TraitError: The 'children' trait": (
        "not-a-widget",
        "A box holds a list of widgets. Put words in a `Label`, and a picture in `widgets.HTML`.",
    ),
}
