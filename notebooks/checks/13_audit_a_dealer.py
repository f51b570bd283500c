from cardlib.course.checking import exercise, expect, expect_prediction


@exercise("all_different")
def test_all_different(answer):
    good, other, bad = tuple(range(20)), tuple(range(29, 9, -1)), (7, *range(30, 48), 7)
    for tops in [[good], [bad], [good, other], [good, good], [bad, good]]:
        expect(answer, tops, returns=bad not in tops)
    for tops in [[good, bad], [other, bad, good], [good, other, bad]]:
        expect(answer, tops, returns=False)


@exercise("other_decks")
def test_other_decks(answer):
    mistakes = {"Divide the number of pairs of deals, not the number of deals.": 40}
    expect_prediction(answer, 19_980, within=25, mistakes=mistakes)


@exercise("clock_seed")
def test_clock_seed(answer):
    for time in [(0, 0, 0), (0, 0, 7), (0, 2, 5), (1, 0, 0), (3, 57, 35), (23, 59, 59)]:
        hours, minutes, seconds = time
        mistakes = {"An hour has 60 × 60 seconds.": 60 * hours + 60 * minutes + seconds}
        expect(answer, *time, returns=3600 * hours + 60 * minutes + seconds, mistakes=mistakes)
