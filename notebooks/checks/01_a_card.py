from cardlib.course.checking import call, exercise, expect, fail, show


@exercise("label")
def test_label(answer):
    for suit in "♠♥♣♦":
        for rank in ["A", "7", "10"]:
            mistakes = {
                "The tuple holds the suit first, but the text starts with the rank.": (
                    f"{suit} of {rank}"
                ),
                "The `f` before the quotes is missing.": "{rank} of {suit}",
            }
            expect(answer, (suit, rank), returns=f"{rank} of {suit}", mistakes=mistakes)


@exercise("from_friend")
def test_from_friend(answer):
    for suit in range(4):
        for value in range(13):
            mistakes = {
                "Our values are one smaller than your friend's, not bigger.": (suit, value + 2),
                "Only the value changes. The suit stays as it is.": (suit - 1, value),
            }
            expect(answer, (suit, value + 1), returns=(suit, value), mistakes=mistakes)
    card = call(answer, (1, 13))
    if not isinstance(card, tuple):
        fail(
            f"`from_friend((1, 13))` should give `(1, 12)`, but yours gave `{show(card)}`.",
            "A tuple has round brackets. Square brackets make a list.",
        )


@exercise("Player")
def test_player(answer):
    if not isinstance(answer, type):
        fail("`Player` should be a class. Start it with `class Player:`.")
    if answer.__init__ is object.__init__:
        fail("`Player` has no method `__init__`. The name has two underscores on each side.")
    players = {chips: answer(chips) for chips in [20, 0, 7]}
    for chips, player in players.items():
        if not hasattr(player, "chips"):
            fail(f"`Player({chips})` has no attribute `chips`. Store it in `self.chips`.")
        if not callable(getattr(player, "can_bet", None)):
            fail("`Player` has no method `can_bet`. Its `def` goes inside the class, indented.")
        if player.chips != chips:
            fail(f"`Player({chips}).chips` should be `{chips}`, but it is `{show(player.chips)}`.")
        for amount in [chips + 1, chips // 2, chips]:
            wanted, got = amount <= chips, player.can_bet(amount)
            if got is not wanted:
                told = f"`Player({chips}).can_bet({amount})` should give `{wanted}`"
                fail(f"{told}, but yours gave `{show(got)}`.")


def half(number):
    return number / 2


def add_three(number):
    return number + 3


@exercise("twice")
def test_twice(answer):
    for function in [half, add_three]:
        for value in [20, 8, 100]:
            once = function(value)
            mistakes = {"The second call must be given the result of the first.": once}
            expect(answer, function, value, returns=function(once), mistakes=mistakes)
