from functools import cache
from random import Random

from cardlib import Deck, parse_cards
from cardlib.course.checking import (
    Playing,
    call,
    exercise,
    expect,
    expect_sound_game,
    expect_worth,
    fail,
    piles,
    show,
    stand_ins,
)

MOST, DEALER_STOPS = 10.5, 7


def points(cards, ace=1, face=0.5):
    values = {11: face, 12: face, 13: face, 14: ace}
    return sum(values.get(card.rank, int(card.rank)) for card in cards)


def outcome(you, dealer):
    yours, theirs = points(you), points(dealer)
    if yours <= MOST and len(you) == 5:
        return 2
    return 1 if yours <= MOST and not yours <= theirs <= MOST else -1


@exercise("ten_points", points=2)
def test_points(answer):
    for cards in [*([card] for card in Deck()[:13]), *piles([2, 3, 5], each=6)]:
        mistakes = {
            "An ace is counted as half a point, like a jack.": points(cards, ace=0.5),
            "An ace is counted as 14, which is its rank.": points(cards, ace=14),
        }
        expect(answer, cards, returns=points(cards), mistakes=mistakes)


def endings():
    chosen = [
        ("9s", "8d"),
        ("7s", "8d"),
        ("8s", "8d"),
        ("9s 5h", "2d"),
        ("3s", "6d 9c"),
        ("Ts Kh", "9d"),
        ("9s", "Jd Tc"),
        ("As 2h Kd Qs Jc", "9d"),
        ("As 2h Kd Qs 9c", "2d"),
        ("9s", "Ad 2c Kh Qh 4d"),
    ]
    yield from ([list(parse_cards(hand)) for hand in hands] for hands in chosen)
    for seed in range(150):
        deck = Random(seed).sample(Deck(), 20)
        you, dealer = [deck.pop()], [deck.pop()]
        while len(you) < 5 and points(you) < 4 + seed % 6:
            you.append(deck.pop())
        while len(you) < 5 and points(you) <= MOST and points(dealer) < DEALER_STOPS:
            dealer.append(deck.pop())
        yield you, dealer


@exercise("ten_outcome", points=3)
@stand_ins(ten_points=points)
def test_outcome(answer):
    for you, dealer in endings():
        right = outcome(you, dealer)
        is_tie = points(you) == points(dealer) and len(you) < 5
        mistakes = {
            "Five cards win even when they are bust. Test for a bust first.": (
                2 if len(you) == 5 else right
            ),
            "Equal points are paid 0, but in this game the dealer wins them.": (
                0 if is_tie else right
            ),
        }
        expect(answer, you, dealer, returns=right, mistakes=mistakes)


@exercise("ten_deal", points=2, name="TenAndAHalf")
@stand_ins(ten_points=points, ten_outcome=outcome)
def test_deal(answer):
    hands = set()
    for seed in range(10):
        game = Playing(answer, seed)
        for name, count in [("you", 1), ("dealer", 1), ("deck", 50)]:
            if (got := len(game.pile(name))) != count:
                game.fail(f"The pile `{name}` should hold {count}, but it holds {got} cards.")
        if sorted(card for pile in game.piles().values() for card in pile) != sorted(Deck()):
            game.fail("The piles should hold each of the 52 cards once.")
        expect_face_down(game, ["dealer", "deck"])
        if Playing(answer, seed).piles() != game.piles():
            game.fail("The same seed gave another deal.", "The deck is not shuffled with `rng`.")
        hands.add(game.pile("you")[0])
    if len(hands) == 1:
        game.fail(
            "Every game starts with these cards.", "The deck is not shuffled before the deal."
        )


def expect_face_down(game, wanted):
    if (got := sorted(game.face_down())) != wanted:
        game.fail(f"`face_down()` should give `{wanted}` here, but yours gave `{got}`.")


def why_it_should_be_over(hand):
    if points(hand) > MOST:
        return "The game goes on after a bust."
    return "The game goes on after the fifth card."


@exercise("ten_hit", points=3, name="TenAndAHalf")
@stand_ins(ten_points=points, ten_outcome=outcome)
def test_hit(answer):
    for seed in range(300):
        game = Playing(answer, seed)
        dealer = game.pile("dealer")
        while points(hand := game.pile("you")) <= MOST and len(hand) < 5:
            is_exact = points(hand) == MOST
            game.expect_moves(["hit", "stand"], "Exactly 10½ is not bust." if is_exact else "")
            game.play("hit")
            if len(game.pile("you")) != len(hand) + 1 or not set(hand) < set(game.pile("you")):
                game.fail("A hit should add one card to your pile.")
            if game.pile("dealer") != dealer:
                game.fail("The dealer should take no card after a hit.")
        game.expect_moves([], why_it_should_be_over(hand))


@exercise("ten_stand", points=3, name="TenAndAHalf")
@stand_ins(ten_points=points, ten_outcome=outcome)
def test_stand(answer):
    for seed in range(200):
        game = Playing(answer, seed)
        you, first = game.pile("you"), game.pile("dealer")
        expect_face_down(game, ["dealer", "deck"])
        game.play("stand")
        dealer = game.pile("dealer")
        if game.pile("you") != you or not set(first) <= set(dealer):
            game.fail(
                "After a stand, you keep just your cards, and the dealer only adds to theirs."
            )
        if points(dealer) < DEALER_STOPS:
            game.fail(
                f"The dealer has only {points(dealer):g}, and should take another card.",
                "The dealer takes only one card. That needs a loop." if len(dealer) == 2 else "",
            )
        # A pile may be in any order, so any new card may have been the last.
        before_last = [points(dealer) - points([card]) for card in dealer if card not in first]
        if before_last and min(before_last) >= DEALER_STOPS:
            game.fail(f"The dealer took a card with {min(before_last):g} points, but stops at 7.")
        game.expect_moves([], "The game goes on after a stand.")
        expect_face_down(game, ["deck"])


@exercise("ten_payoff", points=3, name="TenAndAHalf", slow=2)
@stand_ins(ten_points=points, ten_outcome=outcome)
def test_payoff(answer):
    for seed in range(300):
        game = Playing(answer, seed)
        for hits in range(5):
            if game.moves():
                wants_more = hits < 4 and points(game.pile("you")) < 4 + seed % 6
                game.play("hit" if wants_more else "stand")
        game.expect_moves([], "The game is not over, so stage 4 or 5 is not finished.")
        wanted = outcome(game.pile("you"), game.pile("dealer"))
        if (got := game.payoff()) != wanted:
            game.fail(f"`payoff()` should give `{wanted}`, but yours gave `{got:g}`.")
    expect_sound_game(answer, games=200)


# For exact sums, a hand is the sorted tuple of its cards' values.
IN_DECK = {0.5: 12, **dict.fromkeys(range(1, 11), 4)}


def next_cards(gone):
    """Each value that can come, with its chance."""
    left = {value: count - gone.count(value) for value, count in IN_DECK.items()}
    return [(value, count / (52 - len(gone))) for value, count in left.items() if count]


@cache
def standing(you, dealer=()):
    if sum(dealer) >= DEALER_STOPS:
        return -1 if sum(you) <= sum(dealer) <= MOST else 1
    return sum(
        chance * standing(you, tuple(sorted((*dealer, value))))
        for value, chance in next_cards(you + dealer)
    )


def worth(strategy):
    """The dealer's card is unseen, so it may as well be dealt last."""

    @cache
    def holding(you):
        if sum(you) > MOST or len(you) == 5:
            return -1 if sum(you) > MOST else 2
        if you and strategy(sum(you), len(you)) == "stand":
            return standing(you)
        return sum(p * holding(tuple(sorted((*you, value)))) for value, p in next_cards(you))

    return holding(())


@exercise("ten_strategy", points=4, slow=3)
def test_strategy(answer):
    @cache
    def strategy(total, count):
        if (move := call(answer, total, count)) not in ("hit", "stand"):
            told = f"`ten_strategy({total}, {count})` gave `{show(move)}`"
            fail(f"{told}, but it should give `'hit'` or `'stand'`.")
        return move

    expect_worth(worth(strategy), baseline=-0.24, goal=-0.1, unit="chips a game")
