"""Practice for chapter 10."""

from fractions import Fraction

from cardlib import Deck, Rank, blackjack
from cardlib.course.forms import ChoiceQuestion, NumberQuestion, form

DECK = list(Deck())
ACES = [card for card in DECK if card.rank is Rank.ACE]
OTHERS = [card for card in DECK if card.rank is not Rank.ACE]
WIN, TIE, LOSE = "You win", "It is a tie", "You lose"


@form("Soft aces", section="Soft aces")
def total_with_aces(rng):
    while True:
        aces, others = rng.choice([1, 1, 2, 2, 3]), rng.sample(OTHERS, rng.randint(1, 2))
        low = aces + sum(min(int(card.rank), 10) for card in others)
        if low <= 21:
            break
    hand = rng.sample(ACES, aces) + others
    rng.shuffle(hand)
    mistakes = {}
    if low <= 11:
        mistakes["That counts no ace as 11, but there is room for one."] = low
        ending = f"There is room for 10 more, so one ace counts 11, and the total is {low + 10}."
    else:
        mistakes["That counts an ace as 11, which busts the hand."] = low + 10
        ending = f"Adding 10 would make {low + 10}, which is over 21, so no ace counts 11."
    if aces > 1:
        mistakes["That counts every ace as 11. At most one can be."] = low + 10 * aces
    return NumberQuestion(
        text="What is the total of this blackjack hand? J, Q and K count 10. An ace counts 11 if "
        "that does not bust the hand, and otherwise 1.",
        cards={"The hand": hand},
        answer=low + 10 if low <= 11 else low,
        mistakes=mistakes,
        solution=f"First count every ace as 1, which makes {low}. {ending}",
    )


def hand_of(cards, stop):
    """Take cards until the total reaches `stop`, or the hand has five."""
    hand = [cards.pop(), cards.pop()]
    while blackjack.total(hand) < stop and len(hand) < 5:
        hand.append(cards.pop())
    return hand


def deciding_rule(mine, dealers):
    my_total, dealers_total = blackjack.total(mine), blackjack.total(dealers)
    table = [
        (my_total > 21, LOSE, "You are over 21, and that rule comes first."),
        (my_total == 21, WIN, "You have exactly 21, so the dealer's hand does not matter."),
        (len(mine) == 5, WIN, "You have five cards and no bust, so the totals do not matter."),
        (dealers_total > 21, WIN, "The first rule that is true is that the dealer is over 21."),
        (dealers_total == 21, LOSE, "The first rule that is true is that the dealer has 21."),
        (len(dealers) == 5, LOSE, "The dealer has five cards and no bust, which beats your total."),
        (my_total > dealers_total, WIN, "No earlier rule is true, so the higher total wins."),
        (my_total < dealers_total, LOSE, "No earlier rule is true, so the higher total wins."),
        (True, TIE, "No earlier rule is true, and the totals are equal."),
    ]
    return next((row, *rule[1:]) for row, rule in enumerate(table) if rule[0])


@form("Who wins at blackjack", section="Nested ifs against a rule table")
def blackjack_result(rng):
    wanted = rng.choice([0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 8])
    # Small cards make the hands of five, which are otherwise rare.
    deck = [card for card in DECK if card.rank not in range(8, 14)] if wanted in (2, 5) else DECK
    while True:
        cards = rng.sample(deck, 10)
        mine, dealers = hand_of(cards, rng.randint(15, 18)), hand_of(cards, 17)
        row, answer, reason = deciding_rule(mine, dealers)
        if row == wanted:
            break
    my_total, dealers_total = blackjack.total(mine), blackjack.total(dealers)
    by_totals = TIE if my_total == dealers_total else WIN if my_total > dealers_total else LOSE
    mistakes = {}
    if by_totals != answer:
        mistakes["That only compares the totals, but an earlier rule decides."] = by_totals
    if min(my_total, dealers_total) > 21:
        mistakes["Both hands are over 21, but the rule about your bust comes first."] = TIE
    return ChoiceQuestion(
        text="How does a round of blackjack with these final hands end? The first rule that is "
        "true decides. If you are over 21, you lose. If you have exactly 21, or five cards, you "
        "win. If the dealer is over 21, you win. If the dealer has exactly 21, or five cards, you "
        "lose. Otherwise the higher total wins, and equal totals tie.",
        cards={"Your hand": mine, "The dealer's hand": dealers},
        choices=[WIN, TIE, LOSE],
        answer=answer,
        mistakes=mistakes,
        solution=f"You have {my_total} with {len(mine)} cards, and the dealer has {dealers_total} "
        f"with {len(dealers)} cards. {reason}",
    )


@form("Value of a move", section="Part 2: the best move")
def value_of_a_move(rng):
    win, tie, bet = rng.randrange(22, 64, 2), rng.choice([5, 7, 9, 11]), rng.choice([2, 5, 10, 20])
    lose = 100 - win - tie
    return NumberQuestion(
        text=f"You have bet {bet} chips. If you stand, you win {win}% of the time, tie {tie}% of "
        "the time, and otherwise lose. You win or lose as many chips as you bet. How many chips "
        "does standing win on average? A loss is a negative number.",
        answer=Fraction(bet * (win - lose), 100),
        mistakes={
            "That counts the wins, and leaves out the losses.": Fraction(bet * win, 100),
            "That counts a tie as a loss.": Fraction(bet * (win - lose - tie), 100),
            f"That is the value for each chip, and you bet {bet}.": Fraction(win - lose, 100),
        },
        solution=f"You lose 100% − {win}% − {tie}% = {lose}% of the time. A tie wins nothing and "
        "loses nothing. Multiply each result by its chance, and add: "
        f"{win / 100} × {bet} + {lose / 100} × (−{bet}).",
        python="from fractions import Fraction\n"
        f"win, lose = Fraction({win}, 100), Fraction({lose}, 100)\nwin * {bet} + lose * -{bet}",
    )


@form("Following a recursion", section="A function that calls itself")
def recursive_call(rng):
    step, base, limit = rng.randint(2, 4), rng.randint(5, 9), rng.randint(1, 3)
    start = limit + rng.randint(2 * step + 1, 4 * step)
    added = list(range(start, limit, -step))
    last = added[-1] - step
    return NumberQuestion(
        text="What does this code print?",
        code=f"def prize(n):\n    if n <= {limit}:\n        return {base}\n"
        f"    return n + prize(n - {step})\n\nprint(prize({start}))",
        answer=sum(added) + base,
        mistakes={
            f"That leaves out the {base} that the base case returns.": sum(added),
            f"That is only the base case. Each call adds its own `n` to the {base}.": base,
        },
        solution=f"`prize({start})` is {start} + `prize({start - step})`, and so on down. "
        f"`prize({last})` is the base case, which returns {base}. So the answers come back as "
        f"{' + '.join(map(str, [*added, base]))}.",
    )
