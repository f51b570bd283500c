import sys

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
    for count in [2, 3, 40]:
        rows = fast.shuffle(count, count)[:, :5]
        suits = [[Card.from_code(code).suit for code in row] for row in rows.tolist()]
        wanted = [row.count(Suit.HEARTS) for row in suits]
        mistakes = {
            "That is one total for all the hands. Add up each row, with `axis=1`.": sum(wanted),
            "That adds up the columns. Use `axis=1` for the rows.": lambda got: len(got) == 5,
            "Adding arrays of `True` and `False` does not count. Use `.sum(axis=1)`.": lambda got: (
                isinstance(got[0], bool)
            ),
            "`% 13` gives the rank. The suit is `// 13`.": (rows % 13 == 1).sum(axis=1).tolist(),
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
            got < 1000
        ),
    }
    expect_prediction(answer, sealed("ge4tgmbxgiztm"), mistakes=mistakes)


@exercise("three_index", points=3)
def test_three_index(answer):
    for count in [1, 2, 50]:
        rows = fast.shuffle(count, count)[:, :3]
        digits = ["".join("0123456789abc"[code % 13] for code in row) for row in rows.tolist()]
        wanted = [int(number, 13) for number in digits]
        mistakes = {
            "The numbers overflow at 256. Change the type before you multiply.": [
                number % 256 for number in wanted
            ],
        }
        expect(answer, rows, returns=wanted, mistakes=mistakes)
    expect_no_loop_over_hands(answer, cards=3)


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
            "Hands with different ranks share a key, or old answers were kept.": lambda got: (
                len(got) == count
            ),
        }
        expect(answer, hands, slow_score, returns=wanted, mistakes=mistakes)
        if len(calls) > len(set(wanted)):
            fail(
                f"The scores are right, but took {len(calls)} calls, not {len(set(wanted))}.",
                "The same ranks are scored again. The key must ignore suits and order.",
            )
