from random import Random

from cardlib import Deck, Rank, parse_cards
from cardlib.course.checking import (
    Playing,
    exercise,
    expect,
    expect_sound_game,
    fail,
    piles,
    show,
    typed,
)

# Our versions, which the chapter uses until the reader's own have passed.


def my_winnings(first, second, third):
    low, high = sorted([first.rank, second.rank])
    if third.rank in (low, high):
        return -2
    return 1 if low < third.rank < high else -1


def my_ask():
    while (move := input("Bet or pass? ").strip().lower()) not in ("bet", "pass"):
        print("Please type bet or pass.")
    return move


def my_evening(rounds, rng):
    chips = 0
    for _ in range(rounds):
        game = InBetween(rng)
        print("The posts are", game.posts)
        game.play(my_ask())
        chips += game.payoff()
        if game.third:
            print("The third card is", game.third[0], "and your total is", chips)
    return chips


class Deal:
    def __init__(self, rng):
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.posts = self.deck.draw(2)
        self.third = []
        self.choice = None

    def piles(self):
        return {"deck": self.deck, "posts": self.posts, "third": self.third}

    def face_down(self):
        return ["deck"]


class InBetween(Deal):
    """Will a third card fall between the two posts? Aces are high.

    Between them, you win 1 chip. Outside them, you lose 1. The rank of a post loses 2.

    Passing is free.
    """

    def moves(self):
        return [] if self.choice else ["bet", "pass"]

    def play(self, move):
        self.choice = move
        if move == "bet":
            self.third += self.deck.draw(1)

    def payoff(self):
        return 0 if self.choice == "pass" else my_winnings(*self.posts, *self.third)


def my_careful(rng):
    game = InBetween(rng)
    first, second = game.posts
    game.play("bet" if abs(first.rank - second.rank) >= 9 else "pass")
    return game.payoff()


MyDeal, MyInBetween = Deal, InBetween


@exercise("my_winnings")
def test_my_winnings(answer):
    chosen = ["4s Jd 9h", "4s Jd Kh", "Jd 4s 9h", "4s Jd 4h", "4s Jd Jh", "7s 7d 7h", "As 9d Qh"]
    for cards in [*map(parse_cards, chosen), *piles([3], 60, deck=Deck(lowest=Rank.NINE))]:
        first, second, third = cards
        right = my_winnings(*cards)
        mistakes = {
            "The first post is not always the lower one.": (
                -1 if right == 1 and first.rank > second.rank else right
            ),
            "The rank of a post loses 2, and not 1.": max(right, -1),
            "A card with the rank of a post is not between the posts. It loses 2.": (
                1 if right == -2 else right
            ),
        }
        expect(answer, first, second, third, returns=right, mistakes=mistakes)


@exercise("my_ask")
def test_my_ask(answer):
    for *lines, wanted in [
        ("bet", "bet"),
        ("pass", "pass"),
        ("PASS", "pass"),
        (" Bet ", "bet"),
        ("yes", "bet", "bet"),
        ("", "be", "better", "pass", "pass"),
    ]:
        with typed(*lines):
            got = answer()
        if got != wanted:
            told = f"The player types `{lines[-1]!r}`, so `my_ask()` should give `{wanted!r}`"
            fail(f"{told}, but yours gave `{show(got)}`.")


def is_named(card, text):
    return str(card) in text or card.name in text


def expect_printed(card, text, case, when):
    if not is_named(card, text):
        printed = f"`{text.strip()[:200]!r}`" if text.strip() else "nothing"
        advice = "Show each card with `print`."
        if any(is_named(other, text) for other in Deck()):
            advice += " Each round needs a new deck, shuffled once with `rng`."
        fail(f"{when}, {case} should print {card}, but it printed {printed}. {advice}")


@exercise("my_evening")
def test_my_evening(answer):
    evenings = [["bet"], ["pass"], ["bet", "bet"], ["pass", "bet", "pass"], ["bet"] * 6]
    for seed, moves in enumerate(evenings * 4):
        with typed(*moves) as seen:
            got = answer(len(moves), Random(seed))
        case = f"`my_evening({len(moves)}, Random({seed}))`"
        if got is None:
            fail(f"{case} gave `None`.", "The total is not returned.")
        rng, total = Random(seed), 0
        for turn, move in enumerate(moves):
            game = InBetween(rng)
            game.play(move)
            total += game.payoff()
            for card in game.posts:
                expect_printed(card, seen[turn], case, f"Before it asks in round {turn + 1}")
            for card in game.third:
                if turn == 0 and is_named(card, seen[0]):
                    fail(f"{case} shows the third card, {card}, before the player has chosen.")
                expect_printed(card, seen[turn + 1], case, f"After the bet in round {turn + 1}")
        if got != total:
            told = f"With the moves `{moves}`, {case} should give `{total}`"
            fail(f"{told}, but yours gave `{show(got)}`.")


@exercise("MyScore")
def test_my_score(answer):
    score, other = answer(), answer()
    for name in ("games", "chips"):
        if not hasattr(score, name):
            told = f"A new `MyScore()` has no attribute `{name}`."
            fail(told, "An attribute is set with `self.` before its name, inside `__init__`.")
    if not hasattr(score, "record"):
        fail("`MyScore` has no method `record`.")
    calls = "`MyScore()`"
    for won, wanted in [(None, (0, 0)), (3, (1, 3)), (-2, (2, 1)), (0, (3, 1))]:
        if won is not None:
            score.record(won)
            calls += f", then `record({won})`"
        if (got := (score.games, score.chips)) != wanted:
            fail(f"After {calls}, `games` and `chips` should be `{wanted}`, but are `{show(got)}`.")
    if (other.games, other.chips) != (0, 0):
        fail("Recording in one `MyScore` changed another. Each needs attributes of its own.")


@exercise("MyDeal")
def test_my_deal(answer):
    for seed in range(3):
        game, ours = Playing(answer, seed), Deal(Random(seed))
        for name, cards in ours.piles().items():
            if (count := len(game.pile(name))) != len(cards):
                game.fail(f"The pile `{name}` should hold {len(cards)} cards, but holds {count}.")
        if game.piles() != {name: list(cards) for name, cards in ours.piles().items()}:
            game.fail(
                "There should be three piles, from one deck that is shuffled once with `rng`."
            )
        if (hidden := game.face_down()) != {"deck"}:
            game.fail(f"`face_down()` should give `['deck']`, but yours gave `{sorted(hidden)}`.")
    deal, other = answer(Random(0)), answer(Random(0))
    for name in ("deck", "posts", "third", "choice"):
        if not hasattr(deal, name):
            fail(f"`__init__` does not set `self.{name}`. The next step needs it.")
    if not isinstance(deal.deck, Deck) or deal.third != [] or deal.choice is not None:
        fail(
            "`self.deck` should be a `Deck`, `self.third` should be `[]`, and `self.choice` `None`."
        )
    if deal.third is other.third:
        fail("Two games share one list `third`. Make it inside `__init__`.")
    for name in ("deck", "posts", "third"):
        setattr(deal, name, [])
        if len(deal.piles()[name]) > 0:
            fail(f"`piles()` should show `self.{name}` as it is now, and not as it was dealt.")


@exercise("MyInBetween")
def test_my_in_between(answer):
    for seed in range(60):
        for move, count in [("bet", 1), ("pass", 0)]:
            game = Playing(answer, seed)
            game.expect_moves(["bet", "pass"])
            game.play(move)
            if len(third := game.pile("third")) != count:
                game.fail(f"After a {move}, `third` should hold {'one' if count else 'no'} card.")
            game.expect_moves([], "The game does not end. Does `play` set `self.choice`?")
            wanted = my_winnings(*game.pile("posts"), *third) if third else 0
            if (got := game.payoff()) != wanted:
                game.fail(f"`payoff()` should give `{wanted}`, but yours gave `{got:g}`.")
            (own := answer(Random(seed))).play(move)
            if own.choice != move:
                fail(f"After `play({move!r})`, `self.choice` should be `{move!r}`.")
    expect_sound_game(answer, games=100)


@exercise("my_careful")
def test_my_careful(answer):
    for seed in range(400):
        game = InBetween(Random(seed))
        gap = abs(game.posts[0].rank - game.posts[1].rank)
        got, wanted = answer(Random(seed)), my_careful(Random(seed))
        if got != wanted:
            fail(
                f"With `Random({seed})`, the posts are {game.posts}, so the gap is {gap}. The "
                f"player should {'bet' if wanted else 'pass'}, and the payoff should be "
                f"`{wanted}`, but yours gave `{show(got)}`."
            )
