import numpy as np

from cardlib.course.checking import exercise, expect, piles


def arrays(among):
    """Grids of one, two and three hands."""
    for seed in range(9):
        yield list(piles([5], each=1 + seed // 3, deck=among, seed=seed))


@exercise("base_13")
def test_base_13(answer):
    for text in ["7", "10", "25", "c3", "407", "1b0", "2c019", "1000cc"]:
        digits = [int(digit, 13) for digit in text]
        mistakes = {
            "The first digit is the biggest, not the last.": int(text[::-1], 13),
            "The number is multiplied once too often. Multiply first, and then add.": (
                13 * int(text, 13)
            ),
        }
        expect(answer, digits, returns=int(text, 13), mistakes=mistakes)


@exercise("suits_of")
def test_suits_of(answer):
    for rows in map(np.array, arrays(range(52))):
        mistakes = {"The remainder is the rank. The suit is the whole part.": (rows % 13).tolist()}
        expect(answer, rows, returns=(rows // 13).tolist(), mistakes=mistakes)


@exercise("first_two_match")
def test_first_two_match(answer):
    for rows in arrays([0, 5, 13, 18, 26, 31, 39]):
        same_suit = [row[0] // 13 == row[1] // 13 for row in rows]
        same_rank = [row[0] % 13 == row[1] % 13 for row in rows]
        mistakes = {"That compares the suits. The rank is the remainder.": same_suit}
        expect(answer, np.array(rows), returns=same_rank, mistakes=mistakes)


@exercise("share_beaten")
def test_share_beaten(answer):
    for scores in [[10, 30], [5, 40, 20, 9], [20, 7, 20, 8, 6]]:
        for mine in [25, 20, 3, 50]:
            lower = sum(score < mine for score in scores)
            mistakes = {
                "An equal score is a tie, and is not beaten.": (
                    (lower + scores.count(mine)) / len(scores)
                ),
                "That is how many are lower. Divide by how many there are.": lower,
            }
            expect(answer, np.array(scores), mine, returns=lower / len(scores), mistakes=mistakes)
