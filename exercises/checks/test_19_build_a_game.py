from fractions import Fraction
from random import Random

from cardlib import Deck, Rank
from cardlib.course.checking import (
    Playing,
    exercise,
    expect_prediction,
    expect_sound_game,
    fail,
    show,
    typed,
)


@exercise("five_and_ten", points=1)
def test_five_and_ten(answer):
    ranks = [card.rank for card in Deck()]
    wins = sum(5 < rank < 10 for rank in ranks)
    outside = sum(not 5 <= rank <= 10 for rank in ranks)
    mistakes = {
        "That is the chance of a win. The worth counts the losses too.": Fraction(wins, 50),
        "A five or a ten loses 2, and not 1.": Fraction(wins - outside - 6, 50),
        "The two posts are no longer in the deck.": Fraction(wins - outside - 2 * 8, 52),
    }
    expect_prediction(answer, Fraction(wins - outside - 2 * 6, 50), mistakes=mistakes)


@exercise("ask_stake", points=2)
def test_ask_stake(answer):
    for most, *lines in [
        (5, "3"),
        (5, "1"),
        (5, "5"),
        (20, "12"),
        (5, " 4 "),
        (5, "6", "2"),
        (5, "0", "2"),
        (5, "five", "2"),
        (9, "", "-1", "2.5", "10", "9"),
    ]:
        with typed(*lines):
            got = answer(most)
        if type(got) is not int or got != int(lines[-1]):
            fail(
                f"The player types `{lines[-1]!r}`, so `ask_stake({most})` should give "
                f"`{int(lines[-1])}`, but yours gave `{show(got)}`.",
                mistake="The bet is returned as text." if isinstance(got, str) else "",
            )


@exercise("HighCard", points=3)
def test_high_card(answer):
    for seed in range(100):
        for move in ["call", "fold"]:
            game = Playing(answer, seed)
            if game.pile("dealer"):
                game.fail(
                    "The dealer should have no card at the start.",
                    mistake="The dealer's list is shared by all games. Make it in `__init__`.",
                )
            game.expect_moves(["call", "fold"])
            game.play(move)
            game.expect_moves([])
            you, dealer = game.pile("you"), game.pile("dealer")
            if (len(you), len(dealer)) != (1, move == "call"):
                game.fail("You hold one card, and the dealer draws one only after a call.")
            lead = you[0].rank - dealer[0].rank if dealer else None
            wanted = -1 if lead is None else 2 * ((lead > 0) - (lead < 0))
            if (got := game.payoff()) != wanted:
                game.fail(
                    f"`payoff()` should give `{wanted}`, but yours gave `{got:g}`.",
                    mistake="Equal ranks are not paid 0." if lead == 0 else "",
                )
    expect_sound_game(answer, games=100)


class Round:
    """A game of In-between after its move. `fault` is a key of WRONG, or None."""

    def __init__(self, seed, choice, fault=None):
        self.deck = Deck()
        self.deck.shuffle(Random(seed))
        self.posts, self.choice, self._fault = list(self.deck.draw(2)), choice, fault
        dealt = choice == "bet" or fault == "deals"
        self.third = list(self.deck.draw(int(dealt)))

    def piles(self):
        return {"deck": self.deck, "posts": self.posts, "third": self.third}

    def moves(self):
        return []

    def payoff(self):
        if self.choice == "pass":
            return -(self._fault == "charges")
        ranks = [card.rank for card in self.posts + self.third]
        if self._fault == "low ace":
            ranks = [1 if rank == Rank.ACE else rank for rank in ranks]
        *ends, middle = ranks
        if middle in ends:
            return -1 if self._fault == "cheap post" else -2
        ends = ends if self._fault == "unsorted" else sorted(ends)
        return 1 if ends[0] < middle < ends[1] else -1


WRONG = {
    "charges": "takes a chip for a pass",
    "deals": "deals a third card after a pass",
    "unsorted": "never pays a win when the higher post comes first",
    "cheap post": "takes only 1 chip for the rank of a post",
    "low ace": "counts the ace as low",
}


def first_rejected(answer, fault):
    for seed in range(150):
        for choice in ["bet", "pass"]:
            game = Round(seed, choice, fault)
            if (said := answer(game)) is None:
                fail(
                    f"After a {choice}, `fair_pay` gave `None`.",
                    mistake="A rule must return `True` or `False`, after every kind of move.",
                )
            if not said:
                return Round(seed, choice, fault)
    return None


@exercise("fair_pay", points=3)
def test_fair_pay(answer):
    if game := first_rejected(answer, None):
        third = f"the third card is {game.third[0]}" if game.third else "there is no third card"
        fail(
            f"Your rule rejects a right game. The posts are {show(game.posts)}, the move is "
            f"`{game.choice!r}`, {third}, and the payoff is {game.payoff()}."
        )
    missed = [bug for fault, bug in WRONG.items() if not first_rejected(answer, fault)]
    if missed:
        caught = len(WRONG) - len(missed)
        told = f"Your rule catches {caught} of our {len(WRONG)} wrong versions."
        fail(told, f"The rule misses a version that {missed[0]}.", credit=caught / len(WRONG))


def guess(game, move):
    """Make a guess, and return whether it was right."""
    before = game.pile("row")
    game.play(move)
    if (row := game.pile("row"))[:-1] != before:
        game.fail("A guess should put just one card at the end of the row.")
    step = row[-1].rank - row[-2].rank
    return step > 0 if move == "higher" else step < 0


@exercise("HigherOrLower", points=4)
def test_higher_or_lower(answer):
    first_cards = set()
    for seed in range(150):
        game, right = Playing(answer, seed), 0
        if (len(game.pile("deck")), len(game.pile("row"))) != (51, 1):
            game.fail("At the start, the deck should hold 51 cards, and the row one.")
        if game.face_down() != {"deck"}:
            game.fail("Only the deck should be face down.")
        first_cards.update(game.pile("row"))
        wanted = 4
        while right < 4:
            game.expect_moves(["higher", "lower", "stop"])
            if right == seed % 6:
                game.play("stop")
                wanted = right
                if len(game.pile("row")) != right + 1:
                    game.fail("No card should be drawn when the player stops.")
                break
            if not guess(game, "higher" if game.pile("row")[-1].rank < 8 else "lower"):
                wanted = -2
                break
            right += 1
        ranks = [card.rank for card in game.pile("row")[-2:]]
        is_equal = wanted == -2 and ranks[0] == ranks[1]
        game.expect_moves([], mistake="An equal rank is a wrong guess." if is_equal else "")
        if (got := game.payoff()) != wanted:
            game.fail(f"`payoff()` should give `{wanted}`, but yours gave `{got:g}`.")
    if len(first_cards) == 1:
        fail("Every game starts with the same card.", "The deck is not shuffled with `rng` first.")
    expect_sound_game(answer, games=100)
