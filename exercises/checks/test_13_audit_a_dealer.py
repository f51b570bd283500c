from collections import Counter
from contextlib import contextmanager
from math import factorial, prod
from random import Random, SystemRandom

from cardlib import Deck, shuffles
from cardlib.course.checking import (
    call,
    exercise,
    expect,
    expect_prediction,
    expect_test,
    fail,
    piles,
    sealed,
)


@exercise("never_seen", points=1)
def test_never_seen(answer):
    rng = Random(13)
    for missing in piles([2, 3, 1, 7, 0]):
        deck = Deck()
        deck.remove(missing)
        hands = []
        for _ in range(1 + len(missing) // 7):
            deck.shuffle(rng)
            hands += [deck[start : start + 13] for start in range(0, len(deck), 13)]
        wanted = sorted(missing, key=lambda card: card.code)
        mistakes = {
            "The cards are right, but they must be in the order of a fresh deck.": lambda got: (
                Counter(got) == Counter(wanted)
            ),
            "No card is noticed. A card is in one of the hands, never in `hands` itself.": Deck(),
            "Only one hand is looked at.": lambda got: any(
                set(got) == set(Deck()) - set(hand) for hand in (hands[0], hands[-1])
            ),
            "Those are the cards that were dealt.": [
                card for card in Deck() if card not in missing
            ],
        }
        expect(answer, hands, returns=wanted, mistakes=mistakes)


@exercise("expected_repeats", points=1)
def test_expected_repeats(answer):
    mistakes = {
        "Every deal can match every other. Count the pairs of deals, not the deals.": 0,
        "Each pair is counted twice, once in each order.": sealed("geytklrx"),
        "That is the number of pairs. Only a few of them match.": 4_999_950_000,
        "The clock counts milliseconds here, so there are 1000 times as many decks.": 57_870,
        "That is the number of decks for each deal. Count the pairs of deals.": 864,
    }
    expect_prediction(answer, sealed("gu3s4obx"), within=1, mistakes=mistakes)


@contextmanager
def replaced(kind, **methods):
    originals = {name: getattr(kind, name) for name in methods}
    try:
        for name, method in methods.items():
            setattr(kind, name, method)
        yield
    finally:
        for name, method in originals.items():
            setattr(kind, name, method)


@exercise("secret_order", points=2)
def test_secret_order(answer):
    # A seeded stand-in for the operating system, so that no verdict depends on luck.
    source, draws = Random(14), []
    picks, pick = [], SystemRandom._randbelow
    with replaced(
        SystemRandom,
        random=lambda _: draws.append(1) or source.random(),
        getrandbits=lambda _, k: draws.append(1) or source.getrandbits(k),
        _randbelow=lambda rng, n: picks[-1].append(n) or pick(rng, n),
    ):
        orders = [picks.append([]) or list(call(answer)) for _ in range(300)]
    if any(sorted(order) != list(range(52)) for order in orders):
        fail("The result is not the codes 0 to 51, once each.", "A card is lost or doubled.")
    if len(draws) < 300 * 40:
        fail(
            f"A shuffle makes 51 choices, but yours takes {len(draws) // 300} from `SystemRandom`.",
            "The choices come from an ordinary `Random`. Use the `SystemRandom` itself as `rng`.",
        )
    stays = sum(code == place for order in orders for place, code in enumerate(order))
    if not 180 < stays < 430:
        mistake = (
            "Cards stay too often or too seldom." if stays else "No card can stay where it was."
        )
        fail(f"In 300 shuffles, {stays} cards stayed. About 300 should.", mistake)
    always_the_same_picks = picks[0] and max(picks[0]) <= 52 and picks.count(picks[0]) == 300
    if always_the_same_picks and prod(picks[0]) % factorial(52):
        fail(
            "Your shuffle's paths cannot be shared equally among the 52! orders.",
            "The orders are uneven. The picks need 52 options, then 51, and so on down to 2.",
        )


def deck_at(clock):
    deck = Deck()
    deck.shuffle(Random(clock))
    return deck


@exercise("next_five", points=3)
def test_next_five(answer):
    noon = Random(15).randrange(40_000, 50_000)
    for time, error in [
        (noon, 0),
        (noon + 500, -41),
        (noon, 60),
        (noon, -60),
        (86_390, 25),
        (8, -30),
        (8, -9),
    ]:
        deck = deck_at((time + error) % 86_400)
        mistakes = {
            "Those are the five cards that you have seen already.": deck[:5],
            "Those five cards start one place too late.": deck[6:11],
            "Return only the next five cards.": deck[5:],
            "Near midnight, the dealer's clock can be on the other side of 0.": lambda _: (
                not 0 <= time + error < 86_400
            ),
            "Only a clock that is ahead of your watch is found. It can also be behind.": lambda _: (
                error < 0 or time + error >= 86_400
            ),
            "Only your own watch's time is tried. The dealer's clock can differ.": deck_at(time)[
                5:10
            ],
        }
        expect(answer, deck[:5], time, returns=deck[5:10], mistakes=mistakes)


def dealer(shuffle, seed=None):
    """A dealer with its own seeded generator, so that no verdict depends on luck."""
    rng = Random(16)

    def deal(clock):
        codes = list(range(52))
        shuffle(codes, Random(seed(clock, rng)) if seed else rng)
        return codes

    return deal


def doubles_a_card(codes, rng):
    rng.shuffle(codes)
    codes[codes.index(51)] = 0


def in_pairs(codes, rng):
    codes[:] = [2 * pair + half for pair in rng.sample(range(26), 26) for half in (0, 1)]


@exercise("test_dealer", points=5)
def test_test_dealer(answer):
    expect_test(
        answer,
        right=[
            dealer(shuffles.fisher_yates),
            dealer(lambda codes, rng: codes.sort(key=lambda _: rng.random())),
        ],
        wrong={
            "loses one card and doubles another": dealer(doubles_a_card),
            "never lets a card stay": dealer(shuffles.sattolo),
            "is seeded from the clock": dealer(shuffles.fisher_yates, lambda clock, rng: clock),
            "knows only 1,000 decks": dealer(
                shuffles.fisher_yates, lambda clock, rng: rng.randrange(1000)
            ),
            "makes too few swaps": dealer(lambda codes, rng: shuffles.random_swaps(codes, rng, 40)),
            "keeps neighbours together": dealer(in_pairs),
        },
    )
