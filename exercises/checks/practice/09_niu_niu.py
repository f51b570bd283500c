"""Practice for chapter 9."""

from cardlib import Deck, Rank, niuniu
from cardlib.course.forms import ChoiceQuestion, NumberQuestion, form

DECK = list(Deck())
PLAIN = niuniu.Rules(specials=[])
POINTS = "An ace is 1 point, J, Q and K are 10, and there are no special hands."
YOU, BANKER = "You win", "The banker wins"


def bull(hand):
    return int(niuniu.score(hand, PLAIN).category)


def name(hand):
    return {0: "no bull", 10: "bull-bull"}.get(bull(hand), f"bull {bull(hand)}")


def last_digit(hand):
    return niuniu.points(hand) % 10 or 10


def working(hand):
    """How to find this hand's bull, as the middle of a sentence."""
    if bull(hand) == 0:
        return "no three cards add up to 10, 20 or 30, so it has no bull"
    three = niuniu.triples(hand)[0]
    return (
        f"{' '.join(map(str, three))} make {niuniu.points(three)} and the other two make "
        f"{niuniu.points(hand) - niuniu.points(three)}, so it is {name(hand)}"
    )


def two_hands(rng, level):
    """Two hands whose bulls are equal if `level`, and otherwise differ."""
    while True:
        cards = rng.sample(DECK, 10)
        if (bull(cards[:5]) == bull(cards[5:])) == level:
            return cards[:5], cards[5:]


@form("Finding the bull", section="Does the choice ever matter?")
def bull_of_a_hand(rng):
    hand = rng.sample(DECK, 5)
    mistakes = {}
    if bull(hand) == 0:
        mistakes["That comes from the total, but a bull needs three cards that fit."] = last_digit(
            hand
        )
    elif bull(hand) == 10:
        mistakes["0 stands for no bull. A last digit of 0 is bull-bull, which is 10."] = 0
    else:
        mistakes["That means no bull, but three of these cards make a multiple of ten."] = 0
        total = niuniu.points(hand) - niuniu.points(niuniu.triples(hand)[0])
        if total > 10:
            mistakes["That is the sum of the other two cards. Keep only its last digit."] = total
    worth = " + ".join(str(niuniu.points([card])) for card in hand)
    return NumberQuestion(
        text=f"Which bull is this Niu Niu hand? {POINTS} Type 0 for no bull, and 10 for bull-bull.",
        cards={"The hand": hand},
        answer=bull(hand),
        mistakes=mistakes,
        solution=f"The points are {worth} = {niuniu.points(hand)}. In this hand, {working(hand)}.",
    )


@form("Winning at Niu Niu", section="House rules")
def niu_niu_winner(rng):
    mine, bankers = two_hands(rng, level=rng.randrange(2) == 0)
    i_win = niuniu.score(mine, PLAIN) > niuniu.score(bankers, PLAIN)
    winning, losing = (mine, bankers) if i_win else (bankers, mine)
    answer, other = (YOU, BANKER) if i_win else (BANKER, YOU)
    mistakes = {}
    if bull(winning) == bull(losing):
        if max(losing) > max(winning) and max(losing).rank == Rank.ACE:
            mistakes["That is the result if the ace is high. Here it is low."] = other
    elif bull(losing) == 0 and last_digit(losing) > bull(winning):
        mistakes["That hand's total ends in a better digit, but it has no bull."] = other
    elif bull(winning) == 10 and bull(losing) > 0:
        mistakes["That is the result if a last digit of 0 is the worst. It is the best."] = other
    return ChoiceQuestion(
        text=f"Who wins this round of Niu Niu? {POINTS} If the bulls are equal, or neither hand "
        "has one, the highest card decides (king high, ace low), and then its suit: ♠, ♥, ♣, ♦ "
        "from the best down.",
        cards={"Your hand": mine, "The banker's hand": bankers},
        choices=[YOU, BANKER],
        answer=answer,
        mistakes=mistakes,
        solution=f"In your hand, {working(mine)}. In the banker's hand, {working(bankers)}. "
        + niuniu.explain(mine, bankers, PLAIN),
    )


@form("Winning at Niu Niu", section="House rules")
def chips_after_a_round(rng):
    mine, bankers = two_hands(rng, level=False)
    chips, bet = rng.randrange(60, 150, 10), rng.randint(3, 12)
    low, high = sorted([bull(mine), bull(bankers)])
    times, losers_times = (3 if n == 10 else 2 if n >= 7 else 1 for n in (high, low))
    sign = 1 if bull(mine) == high else -1
    mistakes = {
        "That pays the wrong player.": chips - sign * times * bet,
        f"That is only the change in your chips. You began with {chips}.": sign * times * bet,
    }
    if losers_times != times:
        mistakes["That uses the payout of the losing hand. The winning hand sets it."] = (
            chips + sign * losers_times * bet
        )
    return NumberQuestion(
        text=f"You have {chips} chips, and then you bet {bet} on a round of Niu Niu. {POINTS} The "
        "loser pays 3 times the bet if the winner has bull-bull, 2 times for bull 7, 8 or 9, and "
        "otherwise the bet itself. How many chips do you have after this round?",
        cards={"Your hand": mine, "The banker's hand": bankers},
        answer=chips + sign * times * bet,
        mistakes=mistakes,
        solution=f"In your hand, {working(mine)}. In the banker's hand, {working(bankers)}. "
        f"The winning hand sets the payout, so you {'win' if sign > 0 else 'lose'} "
        f"{times} × {bet} = {times * bet} chips. "
        f"You then have {chips} {'+' if sign > 0 else '−'} {times * bet}.",
    )
