"""Practice for chapter 1."""

from cardlib import cards
from cardlib.course.forms import ChoiceQuestion, LineQuestion, NumberQuestion, form

SUITS = [suit.symbol for suit in cards.SUITS]
SUIT_NAMES = [suit.name.lower() for suit in cards.SUITS]
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def quoted(ranks):
    return ", ".join(f'"{rank}"' for rank in ranks)


@form("Comparing strings", section="Two strings")
def sorted_strings(rng):
    ranks = rng.sample(RANKS[:8], 2) + rng.sample(RANKS[8:], 3)
    rng.shuffle(ranks)
    position = rng.randrange(5)
    answer, as_cards = sorted(ranks)[position], sorted(ranks, key=RANKS.index)[position]
    mistakes = {}
    if as_cards != answer:
        mistakes["That is the answer in the order of cards, but these are strings."] = as_cards
    if position > 0 and sorted(ranks)[position - 1] != as_cards:
        mistakes["That is the answer if positions count from 1."] = sorted(ranks)[position - 1]
    if ranks[position] != answer and ranks[position] not in mistakes.values():
        mistakes["That string is at this position before the list is sorted."] = ranks[position]
    return ChoiceQuestion(
        text="What does this code print?",
        code=f"ranks = [{quoted(ranks)}]\nprint(sorted(ranks)[{position}])",
        choices=ranks,
        answer=answer,
        mistakes=mistakes,
        solution="Strings compare one character at a time. Digits come before letters, and "
        f"letters go by the alphabet. So the sorted list is `[{quoted(sorted(ranks))}]`. "
        f'Counting from 0, position {position} holds `"{answer}"`.',
    )


@form("Card codes", section="One integer")
def card_of_a_code(rng):
    code = rng.randrange(52)
    suit, rank = divmod(code, 13)
    lowest = min(max(rank - rng.randrange(3), 0), 10)
    suits = sorted([suit, (suit + rng.choice([-1, 1])) % 4])
    choices = [RANKS[r] + SUITS[s] for s in suits for r in range(lowest, lowest + 3)]
    slips = {f"That card has the number {rank} on it, but {rank} is a position.": (rank, suit)}
    if rank > 0:
        slips["That is the card if the ranks count from 1."] = (RANKS[rank - 1], suit)
    if suit > 0:
        slips["That is the card if the suits count from 1."] = (RANKS[rank], suit - 1)
    wrong = {sentence: f"{r}{SUITS[s]}" for sentence, (r, s) in slips.items()}
    return ChoiceQuestion(
        text="The cards have the codes 0 to 51: the spades from two to ace, then the hearts, "
        f"the clubs and the diamonds. Which card has the code {code}?",
        choices=choices,
        answer=RANKS[rank] + SUITS[suit],
        mistakes={sentence: card for sentence, card in wrong.items() if card in choices},
        solution=f"`{code} // 13` is {suit}, and the suit at position {suit} is "
        f"{SUIT_NAMES[suit]}. `{code} % 13` is {rank}, and the rank at position {rank} is "
        f"{RANKS[rank]}. Both positions count from 0.",
    )


@form("Classes and objects", section="A class")
def two_objects(rng):
    start = dict(zip(["ann", "bo"], rng.sample(range(10, 60, 10), 2), strict=True))
    winners = ["ann", "bo", rng.choice(["ann", "bo"])]
    rng.shuffle(winners)
    wins = list(zip(winners, rng.sample(range(2, 10), 3), strict=True))
    asked = rng.choice(["ann", "bo"])
    own = [amount for name, amount in wins if name == asked]
    lines = [
        "class Purse:",
        "    def __init__(self, coins):",
        "        self.coins = coins",
        "    def gain(self, more):",
        "        self.coins = self.coins + more",
        "",
        f"ann, bo = Purse({start['ann']}), Purse({start['bo']})",
        *[f"{name}.gain({amount})" for name, amount in wins],
        f"print({asked}.coins)",
    ]
    return NumberQuestion(
        text="What does this code print?",
        code="\n".join(lines),
        answer=start[asked] + sum(own),
        mistakes={
            "That adds the gains of both purses. Each object has its own `coins`.": (
                start[asked] + sum(amount for _, amount in wins)
            ),
            "That is the number at the start. `gain` changes the object.": start[asked],
        },
        solution=f"In `{asked}.gain(…)`, `self` is `{asked}`, so only that purse changes. "
        f"The other purse has `coins` of its own. So `{asked}.coins` ends as "
        f"{' + '.join(map(str, [start[asked], *own]))}.",
    )


@form("Classes and objects", section="A class")
def faulty_class(rng):
    price, count = rng.randint(3, 9), rng.randint(2, 6)
    lines = [
        "class Ticket:",
        "    def __init__(self, price):",
        "        self.price = price",
        "    def cost(self, count):",
        "        return self.price * count",
        f"ticket = Ticket({price})",
        f"print(ticket.cost({count}))",
    ]
    no_self = "Python hands the object to a method as its first argument, and `self` is missing."
    faults = [
        (2, "def __init__(price):", no_self),
        (2, "def _init_(self, price):", "The special name needs two underscores on each side."),
        (3, "price = self.price", "This reads the attribute, but it must store it."),
        (4, "def cost(count):", no_self),
        (5, "return price * count", "A method reaches an attribute only through `self`."),
        (5, "self.price * count", "Without `return`, the method gives `None`."),
        (6, "ticket = Ticket", "This gives the class a second name, and makes no object."),
        (7, "print(ticket.cost)", "Without brackets, the method is not called."),
    ]
    number, faulty, reason = rng.choice(faults)
    right = lines[number - 1].strip()
    lines[number - 1] = lines[number - 1].replace(right, faulty)
    return LineQuestion(
        text=f"This code should make a ticket whose price is {price}, and print the cost of "
        f"{count} such tickets. Which line is faulty?",
        code="\n".join(lines),
        answer=number,
        solution=f"{reason} Line {number} should be `{right}`.",
    )
