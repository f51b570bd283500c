# %% kickers right
def kickers(hand):
    counts = Counter(card.rank for card in hand)
    return sorted([rank for rank in counts if counts[rank] == 1], reverse=True)

# %% kickers wrong: is no kicker
def kickers(hand):
    return sorted({card.rank for card in hand}, reverse=True)

# %% kickers wrong: highest should come first
def kickers(hand):
    counts = Counter(card.rank for card in hand)
    return sorted(rank for rank in counts if counts[rank] == 1)

# %% kickers wrong: Every card is kept
def kickers(hand):
    return sorted([card.rank for card in hand if hand.count(card) == 1], reverse=True)

# %% kickers wrong: holds cards
def kickers(hand):
    ranks = [card.rank for card in hand]
    return sorted([card for card in hand if ranks.count(card.rank) == 1], reverse=True)

# %% kickers wrong: Only pairs
def kickers(hand):
    ranks = [card.rank for card in hand]
    return sorted([rank for rank in ranks if ranks.count(rank) != 2], reverse=True)

# %% two_aces right
two_aces = comb(4, 2) * comb(48, 3)

# %% two_aces wrong: must not be aces
two_aces = comb(4, 2) * comb(50, 3)

# %% two_aces wrong: order of the cards
two_aces = comb(4, 2) * 48 * 47 * 46

# %% two_aces wrong: which two aces
two_aces = comb(48, 3)

# %% two_aces wrong: match each other
two_aces = comb(4, 2) * comb(12, 3) * 4**3

# %% two_aces wrong: Do not add
two_aces = comb(4, 2) + comb(48, 3)

# %% two_aces wrong: only the choice
two_aces = comb(4, 2)

# %% two_aces wrong: three or four aces
two_aces = 6 * comb(48, 3) + 4 * comb(48, 2) + 48

# %% two_aces wrong: That is a chance
two_aces = 6 * comb(48, 3) / comb(52, 5)

# %% two_aces wrong: room for three
two_aces = comb(4, 2) * comb(48, 5)

# %% pair_beats right
def in_order(hand):
    ranks = [card.rank for card in hand]
    return sorted([(ranks.count(rank), rank) for rank in ranks], reverse=True)

def pair_beats(a, b):
    return in_order(a) > in_order(b)

# %% pair_beats wrong: kickers decide
def pair_beats(a, b):
    pair_a = Counter(card.rank for card in a).most_common(1)[0][0]
    pair_b = Counter(card.rank for card in b).most_common(1)[0][0]
    return pair_a > pair_b

# %% pair_beats wrong: ranks are added up
def pair_beats(a, b):
    return sum(card.rank for card in a) > sum(card.rank for card in b)

# %% pair_beats wrong: tie is not a win
def pair_beats(a, b):
    def parts(hand):
        ranks = [card.rank for card in hand]
        pair = max(ranks, key=ranks.count)
        return pair, sorted([rank for rank in ranks if rank != pair])[::-1]
    
    return parts(a) >= parts(b)

# %% pair_beats wrong: next ones decide
def pair_beats(a, b):
    def parts(hand):
        ranks = [card.rank for card in hand]
        pair = max(ranks, key=ranks.count)
        return pair, max([rank for rank in ranks if rank != pair])
    
    return parts(a) > parts(b)

# %% pair_beats wrong: lowest first
def pair_beats(a, b):
    def parts(hand):
        ranks = [card.rank for card in hand]
        pair = max(ranks, key=ranks.count)
        return pair, sorted([rank for rank in ranks if rank != pair])
    
    return parts(a) > parts(b)

# %% pair_beats wrong: added up
def pair_beats(a, b):
    def parts(hand):
        ranks = [card.rank for card in hand]
        pair = max(ranks, key=ranks.count)
        return pair, sum([rank for rank in ranks if rank != pair])
    
    return parts(a) > parts(b)

# %% pair_beats wrong: whatever its kickers
def pair_beats(a, b):
    def parts(hand):
        ranks = [card.rank for card in hand]
        pair = max(ranks, key=ranks.count)
        return pair, sorted([rank for rank in ranks if rank != pair])[::-1]
    
    return (parts(a) > parts(b)) or parts(a)[1] > parts(b)[1] > [12]

# %% pair_beats wrong: pairs are right
def pair_beats(a, b):
    def parts(hand):
        ranks = [card.rank for card in hand]
        pair = max(ranks, key=ranks.count)
        return pair, [card.suit for card in hand]
    
    return parts(a) > parts(b)

# %% pair_beats wrong: before any kicker
def pair_beats(a, b):
    return sorted(card.rank for card in a)[::-1] > sorted(card.rank for card in b)[::-1]

# %% test_score right
def test_score(score):
    def of(text):
        return score(parse_cards(text))
    assert of("2s 4s 6s 8s Ts") > of("9h Td Jc Qs Ks")
    assert of("Ks Kh 9d 5c 3s") > of("Kd Kc 9s 5h 2s")
    assert of("Ks Kh 9d 5c 3s") == of("Kd Kc 9s 5h 3d")
    assert of("As 2d 3h 4c 5c") < of("2d 3h 4c 5c 6s")
    assert of("Qs Kd Ah 2c 3c") < of("2d 2h 4c 5c 6s")

# %% test_score right
def test_score(score):
    ladder = ["Qs Kd Ah 2c 3c", "7s 7h 4d 3c 2s", "7s 7h 5d 3c 2s", "As 2d 3h 4c 5c",
              "Ts Jd Qh Kc Ac", "2h 3h 4h 5h 7h"]
    scores = [score(parse_cards(text)) for text in ladder]
    in_order = all(scores[i] < scores[i + 1] for i in range(5))
    return in_order and scores[-1] == score(parse_cards("2d 3d 4d 5d 7d"))

# %% test_score wrong: ignores the kickers
def test_score(score):
    assert score(parse_cards("2s 4s 6s 8s Ts")) > score(parse_cards("9h Td Jc Qs Ks"))

# %% test_score wrong: rejects one of our right versions
def test_score(score):
    assert score(parse_cards("As 2d 3h 4c 5c")) > score(parse_cards("2d 3h 4c 5c 6s"))

# %% score_three right
def score_three(hand):
    held = [int(card.rank) for card in hand]
    ranks = sorted(held, key=lambda rank: (held.count(rank), rank), reverse=True)
    if ranks == [14, 3, 2]:
        ranks = [3, 2, 1]
    different = len(set(ranks))
    flush = len({card.suit for card in hand}) == 1
    straight = different == 3 and ranks[0] - ranks[2] == 2
    kinds = [True, different == 2, flush, straight, different == 1, straight and flush]
    return max(number for number, holds in enumerate(kinds) if holds), ranks

# %% score_three wrong: A-2-3 is a straight
def score_three(hand):
    held = [int(card.rank) for card in hand]
    ranks = sorted(held, key=lambda rank: (held.count(rank), rank), reverse=True)
    different = len(set(ranks))
    flush = len({card.suit for card in hand}) == 1
    straight = different == 3 and ranks[0] - ranks[2] == 2
    kinds = [True, different == 2, flush, straight, different == 1, straight and flush]
    return max(number for number, holds in enumerate(kinds) if holds), ranks

# %% score_three wrong: not recognised
def score_three(hand):
    ranks = sorted([int(card.rank) for card in hand], reverse=True)
    return 3 - len(set(ranks)), ranks

# %% score_three wrong: must not break a tie
def score_three(hand):
    return sorted(hand, reverse=True)

# %% score_three wrong: the highest card decides
def score_three(hand):
    held = [int(card.rank) for card in hand]
    ranks = sorted(held, key=lambda rank: (held.count(rank), rank), reverse=True)
    if ranks == [14, 3, 2]:
        ranks = [3, 2, 1]
    different = len(set(ranks))
    flush = len({card.suit for card in hand}) == 1
    straight = different == 3 and ranks[0] - ranks[2] == 2
    kinds = [True, different == 2, flush, straight, different == 1, straight and flush]
    return max(number for number, holds in enumerate(kinds) if holds), sum(ranks)

# %% score_three wrong: compare the pair first
def score_three(hand):
    held = [int(card.rank) for card in hand]
    ranks = sorted(held, key=lambda rank: (held.count(rank), rank), reverse=True)
    if ranks == [14, 3, 2]:
        ranks = [3, 2, 1]
    different = len(set(ranks))
    flush = len({card.suit for card in hand}) == 1
    straight = different == 3 and ranks[0] - ranks[2] == 2
    kinds = [True, different == 2, flush, straight, different == 1, straight and flush]
    return max(number for number, holds in enumerate(kinds) if holds), sorted(ranks, reverse=True)

# %% score_three wrong: turn the corner
def score_three(hand):
    held = [int(card.rank) for card in hand]
    ranks = sorted(held, key=lambda rank: (held.count(rank), rank), reverse=True)
    if ranks in ([14, 3, 2], [14, 13, 2]):
        ranks = [3, 2, 1]
    different = len(set(ranks))
    flush = len({card.suit for card in hand}) == 1
    straight = different == 3 and ranks[0] - ranks[2] == 2
    kinds = [True, different == 2, flush, straight, different == 1, straight and flush]
    return max(number for number, holds in enumerate(kinds) if holds), ranks
