import sys

import numpy as np

from cardlib import Card, Suit, fast
from cardlib.course.checking import exercise, expect, expect_prediction, fail, piles, sealed


def lines_run(function, rows):
    """How many lines of Python a call takes. Unlike a clock, this is the same on every machine."""
    count, before = 0, sys.gettrace()

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    sys.settrace(trace)
    try:
        function(rows.copy())
    finally:
        sys.settrace(before)
    return count


def expect_no_loop_over_hands(answer, cards):
    few, many = (lines_run(answer, fast.shuffle(count, 1)[:, :cards]) for count in (10, 510))
    if many > few + 250:
        fail(
            f"The results are right, but 510 hands take {many - few:,} more steps than 10 do.",
            "Python loops over the hands. Let NumPy work on whole columns.",
        )


@exercise("hearts_per_hand", points=2)
def test_hearts_per_hand(answer):
    many = fast.shuffle(40, 40)[:, :5]
    edges = np.array(
        [[12, 0, 1, 2, 3], [13, 0, 1, 2, 3], [25, 0, 1, 2, 3], [26, 0, 1, 2, 3]], "uint8"
    )
    for rows in [*many[:, None], *edges[:, None], fast.shuffle(2, 2)[:, :5], many[:3], many]:
        suits = [[Card.from_code(code).suit for code in row] for row in rows.tolist()]
        wanted = [row.count(Suit.HEARTS) for row in suits]
        mistakes = {
            "That is one total for all the hands. Add up each row, with `axis=1`.": sum(wanted),
            "That adds up the columns. Use `axis=1` for the rows.": (rows // 13 == 1).sum(axis=0),
            "That says which cards are hearts. Now count them in each row.": rows // 13 == 1,
            "Adding arrays of `True` and `False` does not count. Use `.sum(axis=1)`.": [
                count > 0 for count in wanted
            ],
            "`% 13` gives the rank. The suit is `// 13`.": (rows % 13 == 1).sum(axis=1),
        }
        expect(answer, rows, returns=wanted, mistakes=mistakes)
    expect_no_loop_over_hands(answer, cards=5)


@exercise("table_bytes", points=1)
def test_table_bytes(answer):
    mistakes = {
        "A factor of 2 is missing: there is the flush digit, and there are two bytes.": sealed(
            "he3dkmzwge4a"
        ),
        "The flush digit has only two values, not 13.": lambda got: got in (13**7, 2 * 13**7),
        "That is the table for five cards.": 1_485_172,
        "That counts only the ranks. There is a flush digit, and two bytes a place.": 13**6,
        "In Python, a power is written `**`. The sign `^` means something else.": lambda got: (
            got in (2 * 13 ^ 6 * 2, 2 * 2 * 13 ^ 6, 13 ^ 6 * 2 * 2, 4 * (13 ^ 6), 2 * 13 ^ 6)
        ),
        "Each rank digit multiplies the places by 13. Six digits are not 6 × 13.": lambda got: (
            got in (156, 312)
        ),
        "A digit is a rank, which has 13 values, and not a card.": 4 * 52**6,
        "That is the number of bits. A byte is 8 of them.": 32 * 13**6,
    }
    expect_prediction(answer, sealed("ge4tgmbxgiztm"), mistakes=mistakes)


@exercise("three_index", points=3)
def test_three_index(answer):
    many = fast.shuffle(50, 50)[:, :3]
    for rows in [*many[:10, None], many[:2], many]:
        digits = ["".join("0123456789abc"[code % 13] for code in row) for row in rows.tolist()]
        wanted = [int(number, 13) for number in digits]
        mistakes = {
            "The numbers overflow at 256. Change the type before you multiply.": [
                number % 256 for number in wanted
            ],
            "That type is still one byte, and the numbers need more room.": [
                (number + 128) % 256 - 128 for number in wanted
            ],
            "The digits are whole codes. Take the rank of each first.": (
                rows.astype(int) @ [169, 13, 1]
            ),
        }
        expect(answer, rows, returns=wanted, mistakes=mistakes)
    expect_no_loop_over_hands(answer, cards=3)


def rank_set(hand):
    return frozenset(code % 13 for code in hand)


def first_with(hands, scores, key):
    """What a table with this key would give."""
    keys = list(map(key, hands))
    return [scores[keys.index(each)] for each in keys]


@exercise("score_many", points=4)
def test_score_many(answer):
    few_ranks = [13 * suit + rank for suit in range(4) for rank in (0, 1, 2)]
    for base, count in [(4, 3), (5, 8), (6, 300)]:
        hands, calls = list(piles([3], each=count, deck=few_ranks, seed=base)), []

        def slow_score(hand):
            calls.append(sum(base ** (int(code) % 13) for code in hand))
            return calls[-1]

        wanted = [slow_score(hand) for hand in hands]
        calls.clear()
        mistakes = {
            "The key is a set, so K K 2 and K 2 2 share one.": first_with(hands, wanted, rank_set),
            "The key is the sum of the ranks, which different hands can share.": first_with(
                hands, wanted, lambda hand: sum(code % 13 for code in hand)
            ),
            "The key is made of suits. `// 13` is the suit, and `% 13` is the rank.": first_with(
                hands, wanted, lambda hand: tuple(sorted(code // 13 for code in hand))
            ),
            "Each different score is returned once. Return one for every hand.": list(
                dict.fromkeys(wanted)
            ),
        }
        expect(answer, hands, slow_score, returns=wanted, mistakes=mistakes)
        if len(calls) > len(set(wanted)):
            fail(
                f"The scores are right, but took {len(calls)} calls, not {len(set(wanted))}.",
                "The same ranks are scored again. Score only a new key, without suits or order.",
            )
