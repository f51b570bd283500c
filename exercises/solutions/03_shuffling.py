# %% cut right
def cut(cards, count):
    return cards[count:] + cards[:count]

# %% cut right
def cut(cards, count):
    return tuple(cards[(i + count) % len(cards)] for i in range(len(cards)))

# %% cut wrong: from the bottom
def cut(cards, count):
    return cards[-count:] + cards[:-count]

# %% cut wrong: same order as before
def cut(cards, count):
    return cards[:count] + cards[count:]

# %% cut wrong: prints, but returns
def cut(cards, count):
    print(cards[count:] + cards[:count])

# %% cut wrong: changes what it is given
def cut(cards, count):
    for _ in range(count):
        cards.append(cards.pop(0))
    return cards

# %% cut wrong: never put back
def cut(cards, count):
    return cards[count:]

# %% cut wrong: turned over
def cut(cards, count):
    return cards[count:] + cards[:count][::-1]

# %% modulo_chance right
modulo_chance = Fraction(20, 1000)

# %% modulo_chance right
modulo_chance = 0.02

# %% modulo_chance wrong: chance in a fair pick
modulo_chance = Fraction(1, 52)

# %% modulo_chance wrong: 0 is a multiple of 52
modulo_chance = Fraction(1000 // 52, 1000)

# %% modulo_chance wrong: That is a count
modulo_chance = 20

# %% modulo_chance wrong: 0 is one of them
modulo_chance = Fraction(20, 999)

# %% modulo_chance wrong: not by 52
modulo_chance = Fraction(20, 52)

# %% modulo_chance wrong: 52 is one
modulo_chance = Fraction(1, 1000)

# %% suit_from_die right
def suit_from_die(roll):
    suits = ["♠", "♥", "♣", "♦"]
    number = roll()
    while number > 4:
        number = roll()
    return suits[number % 4]

# %% suit_from_die right
def suit_from_die(roll):
    return "♠♥♣♦"[2 * (roll() % 2) + roll() % 2]

# %% suit_from_die wrong: rolled again only once
def suit_from_die(roll):
    suits = ["♠", "♥", "♣", "♦"]
    number = roll()
    if number > 4:
        number = roll()
    return suits[number % 4]

# %% suit_from_die wrong: never comes up
def suit_from_die(roll):
    suits = ["♠", "♥", "♣", "♦"]
    number = roll()
    while number >= 4:
        number = roll()
    return suits[number]

# %% suit_from_die wrong: past the end
def suit_from_die(roll):
    suits = ["♠", "♥", "♣", "♦"]
    number = roll()
    while number > 4:
        number = roll()
    return suits[number]

# %% suit_from_die wrong: not a number
def suit_from_die(roll):
    number = roll()
    while number > 4:
        number = roll()
    return number

# %% suit_from_die wrong: can never be picked
def suit_from_die(roll):
    number = roll()
    while number > 3:
        number = roll()
    return "♠♥♣♦"[number]

# %% suit_from_die wrong: still shared out
def suit_from_die(roll):
    return "♠♥♣♦"[(roll() - 1) % 4]

# %% suit_from_die wrong: two dice
def suit_from_die(roll):
    return "♠♥♣♦"[(roll() + roll()) % 4]

# %% suit_from_die wrong: not shared equally
def suit_from_die(roll):
    return "♠♥♣♦"[(roll() + roll() + roll()) % 4]

# %% suit_from_die wrong: Five of the rolls
def suit_from_die(roll):
    number = roll()
    while number == 6:
        number = roll()
    return "♠♥♣♦"[number % 4]

# %% shuffle_below right
def shuffle_below(items, keep, rng):
    for i in range(len(items) - 1, keep, -1):
        j = rng.randrange(keep, i + 1)
        items[i], items[j] = items[j], items[i]

# %% shuffle_below right
def shuffle_below(items, keep, rng):
    items[keep:] = sorted(items[keep:], key=lambda item: rng.random())

# %% shuffle_below wrong: no card can stay where it was
def shuffle_below(items, keep, rng):
    for i in range(len(items) - 1, keep, -1):
        j = rng.randrange(keep, i)
        items[i], items[j] = items[j], items[i]

# %% shuffle_below wrong: should be kept can move
def shuffle_below(items, keep, rng):
    for i in range(len(items) - 1, keep, -1):
        j = rng.randrange(i + 1)
        items[i], items[j] = items[j], items[i]

# %% shuffle_below wrong: uses the `random` module
import random

def shuffle_below(items, keep, rng):
    for i in range(len(items) - 1, keep, -1):
        j = random.randint(keep, i)
        items[i], items[j] = items[j], items[i]

# %% shuffle_below wrong: lost or doubled
def shuffle_below(items, keep, rng):
    hat = items[keep:]
    for i in range(keep, len(items)):
        items[i] = rng.choice(hat)

# %% shuffle_below wrong: makes a new list
def shuffle_below(items, keep, rng):
    hat = items[keep:]
    items = items[:keep]
    while hat:
        items.append(hat.pop(rng.randrange(len(hat))))
    return items

# %% shuffle_below wrong: ready-made
def shuffle_below(items, keep, rng):
    rest = items[keep:]
    rng.shuffle(rest)
    items[keep:] = rest

# %% shuffle_below wrong: first card below
def shuffle_below(items, keep, rng):
    start = keep + 1 if keep else 0
    for i in range(start, len(items)):
        j = rng.randrange(i, len(items))
        items[i], items[j] = items[j], items[i]

# %% guess_next right
def guess_next(seen):
    left = [card for card in range(8) if card not in seen]
    for position, card in enumerate(seen):
        if card != position:  # the first jump shows where the cut was
            top = [other for other in left if other < card]
            bottom = [other for other in left if other > card]
            return max(top, bottom, key=len)[0]
    return left[0]

# %% guess_next right
def one_riffle(items, rng):
    shuffles.riffle(items, rng, times=1)

ORDERS = fairness.exact(one_riffle, 8)

def guess_next(seen):
    chances = [0] * 8
    for order, chance in ORDERS.items():
        if list(order[:len(seen)]) == seen:
            chances[order[len(seen)]] += chance
    return chances.index(max(chances))

# %% guess_next wrong: always the lowest
def guess_next(seen):
    return min(card for card in range(8) if card not in seen)

# %% guess_next wrong: already been seen
def guess_next(seen):
    return seen[-1] + 1 if seen else 0

# %% guess_next wrong: half with more cards
def guess_next(seen):
    left = [card for card in range(8) if card not in seen]
    if seen and seen[-1] + 1 in left:
        return seen[-1] + 1
    return left[0]

# %% guess_next wrong: cannot come next. Only
def guess_next(seen):
    return max(card for card in range(8) if card not in seen)
