from collections import Counter
from random import Random

from cardlib import Card, Deck, Rank, Suit
from cardlib.course.checking import (
    Playing,
    call,
    exercise,
    expect,
    expect_sound_game,
    expect_worth,
    fail,
    show,
    stand_ins,
)

WORDS = {suit: suit.name.lower() for suit in Suit if suit}
NAMING = list(WORDS.values())
OTHER = {"you": "computer", "computer": "you"}
EIGHT, FRESH = Rank.EIGHT, list(Deck())


def allowed(hand, top, suit, can_draw):
    fitting = [card for card in hand if card.rank in (EIGHT, top.rank) or WORDS[card.suit] == suit]
    return fitting + ["draw"] * can_draw or ["pass"]


def at_random(rng):
    """Our player."""

    def player(hand, top, suit, moves):
        if moves[0] in NAMING:
            return WORDS[rng.choice(hand).suit]
        return rng.choice([move for move in moves if isinstance(move, Card)] or moves)

    return player


def first_fit(hand, top, suit, moves):
    return at_random(Random(0))(hand, top, suit, moves)


def situations():
    rng = Random(0)
    for size in [1, 2, 3, 4, 7] * 16:
        top, *hand = rng.sample(FRESH, size + 1)
        if rng.random() < 0.3:
            top = rng.choice([card for card in FRESH if card.rank == EIGHT and card not in hand])
        suit = rng.choice(NAMING) if top.rank == EIGHT else WORDS[top.suit]
        yield hand, top, suit, rng.random() < 0.6


@exercise("eights_moves", points=3)
def test_moves(answer):
    for hand, top, suit, can_draw in situations():
        got, wanted = call(answer, hand, top, suit, can_draw), allowed(hand, top, suit, can_draw)
        if not isinstance(got, list | tuple) or Counter(got) != Counter(wanted):
            mistakes = {
                "A card must follow `suit`. After an eight, that need not be the suit of `top`.": (
                    allowed(hand, top, WORDS[top.suit], can_draw)
                ),
                "A player who can neither play nor draw must be offered `'pass'`.": (
                    [] if wanted == ["pass"] else wanted
                ),
            }
            expect(answer, hand, top, suit, can_draw, returns=wanted, mistakes=mistakes)


@exercise("simple_player", points=2)
def test_simple_player(answer):
    rng = Random(1)
    for hand, top, suit, can_draw in situations():
        for moves in [allowed(hand, top, suit, can_draw), list(NAMING)]:
            rng.shuffle(moves)
            held = [WORDS[card.suit] for card in hand]
            good = [move for move in moves if move in held or isinstance(move, Card)] or moves
            if (got := call(answer, hand, top, suit, moves)) not in good:
                fail(
                    f"With the hand {show(hand)} and the moves `{show(moves)}`, `simple_player` "
                    f"should give one of `{show(good)}`, but yours gave `{show(got)}`."
                )


@exercise("eights_deal", points=2, name="CrazyEights")
def test_deal(answer):
    hands = set()
    for seed in range(30):
        game = Playing(answer, seed)
        for name, count in [("you", 7), ("computer", 7), ("discards", 1), ("deck", 37)]:
            if (got := len(game.pile(name))) != count:
                game.fail(f"The pile `{name}` should hold {count}, but it holds {got} cards.")
        if sorted(card for pile in game.piles().values() for card in pile) != sorted(FRESH):
            game.fail("The piles should hold each of the 52 cards once.")
        if (hidden := sorted(game.face_down())) != ["computer", "deck"]:
            game.fail(f"`face_down()` should give `['computer', 'deck']`, but gave `{hidden}`.")
        if Playing(answer, seed).piles() != game.piles():
            game.fail("The same seed gave another deal.", "The deck is not shuffled with `rng`.")
        hands.add(tuple(game.pile("you")))
    if len(hands) == 1:
        game.fail(
            "Every game starts with these cards.", "The deck is not shuffled before the deal."
        )


class Rules:
    """What should be true of a game. It is told each move, and the card that a draw brought."""

    def __init__(self, piles, turn="you"):
        self.piles, self.turn = piles, turn
        self.suit = WORDS[piles["discards"][-1].suit]
        self.is_naming, self.passes, self.shuffled_back = False, 0, None

    def payoff(self):
        if not self.piles["you"] or not self.piles["computer"]:
            return -1 if self.piles["you"] else 1
        return 0 if self.passes == 2 else None

    def view(self):
        """The arguments for the player whose turn it is."""
        hand, top = list(self.piles[self.turn]), self.piles["discards"][-1]
        if self.is_naming:
            return hand, top, self.suit, list(NAMING)
        return hand, top, self.suit, allowed(hand, top, self.suit, bool(self.piles["deck"]))

    def apply(self, move, drawn=None):
        piles = self.piles
        self.passes = self.passes + 1 if move == "pass" else 0
        self.is_naming = isinstance(move, Card) and move.rank == EIGHT
        if isinstance(move, Card):
            piles[self.turn].remove(move)
            piles["discards"].append(move)
        elif move == "draw":
            piles["deck"].remove(drawn)
            piles[self.turn].append(drawn)
            if not piles["deck"] and self.shuffled_back is None:
                *self.shuffled_back, top = piles["discards"]
                piles["deck"], piles["discards"] = list(self.shuffled_back), [top]
        if move not in ("draw", "pass"):
            self.suit = move if move in NAMING else WORDS[move.suit]
        if not self.is_naming:
            self.turn = OTHER[self.turn]


class Referee:
    """Plays both seats of a student's game, by `choose(hand, moves)`, and holds it to the Rules."""

    def __init__(self, answer, seed, choose):
        self.choose, self.calls = choose, []

        def CrazyEights(rng):
            return answer(rng, self.computer)

        self.game = Playing(CrazyEights, seed)
        piles = {name: self.game.pile(name) for name in ("deck", "discards", "you", "computer")}
        if not all(piles.values()):
            self.game.fail("No pile should be empty at the start. Finish stage 3 first.")
        self.rules = Rules(piles)

    def computer(self, hand, top, suit, moves):
        if len(self.calls) == 2 or not moves:
            self.game.fail("The computer is asked for a move when it should have none.")
        view = list(hand), top, suit, list(moves)
        self.calls.append((view, self.choose(view[0], view[3])))
        return self.calls[-1][1]

    def play(self, until_deck_has=-1):
        game, rules = self.game, self.rules
        while rules.payoff() is None:
            if len(rules.piles["deck"]) <= until_deck_has:
                return
            hand, _, _, moves = rules.view()
            game.expect_moves(moves)
            self.take_turn(self.choose(hand, moves))
        tie = "Two passes in a row should end the game." if rules.payoff() == 0 else ""
        game.expect_moves([], tie)
        if (got := game.payoff()) != rules.payoff():
            game.fail(f"`payoff()` should give `{rules.payoff()}`, but yours gave `{got:g}`.")

    def take_turn(self, move):
        game, rules = self.game, self.rules
        was_shuffled_back = rules.shuffled_back is not None
        game.play(move)
        self.follow(move)
        while rules.turn == "computer" and rules.payoff() is None:
            self.follow(self.computers_move())
        if self.calls:
            mistake = "The computer moves after the game is over." if rules.payoff() else ""
            game.fail("The computer is asked for a move when it is not its turn.", mistake)
        for name, cards in rules.piles.items():
            if set(game.pile(name)) != set(cards):
                count = (
                    f"{len(cards)} cards" if len(cards) > 13 else show(cards) if cards else "none"
                )
                game.fail(f"By the rules, the pile `{name}` should now hold {count}.")
        if game.pile("discards")[-1] != (top := rules.piles["discards"][-1]):
            game.fail(f"The top discard, {top}, should be the last card of its pile.")
        if not was_shuffled_back and len(rules.shuffled_back or []) > 12:
            in_order = [card for card in rules.shuffled_back if card in game.pile("deck")]
            if game.pile("deck") in (in_order, in_order[::-1]):
                game.fail("The discards became the deck, but they were not shuffled.")

    def follow(self, move):
        rules, drawn = self.rules, None
        if move == "draw":
            new = set(self.game.pile(rules.turn)) - set(rules.piles[rules.turn])
            if len(new) != 1 or (drawn := new.pop()) not in rules.piles["deck"]:
                self.game.fail(f"A draw should move one card from the deck to `{rules.turn}`.")
        rules.apply(move, drawn)

    def computers_move(self):
        rules = self.rules
        if not self.calls:
            task = "name a suit after its eight" if rules.is_naming else "reply"
            self.game.fail(f"The computer should {task}, but its player was not called for that.")
        given, move = self.calls.pop(0)
        parts = zip(["hand", "top", "suit", "moves"], given, rules.view(), strict=True)
        for name, got, wanted in parts:
            is_same = Counter(got) == Counter(wanted) if isinstance(wanted, list) else got == wanted
            if not is_same and not (name == "suit" and rules.is_naming):
                self.game.fail(
                    f"In the last move, the computer's `{name}` should have been "
                    f"`{show(wanted)}`, but it was given `{show(got)}`."
                )
        return move


def chooser(seed, eights=True, draws=0.1):
    rng = Random(seed)

    def choose(hand, moves):
        cards = [move for move in moves if isinstance(move, Card)]
        cards = [card for card in cards if eights or card.rank != EIGHT]
        keeps_going = draws > 0.5 and len(hand) < 3
        if "draw" in moves and (not cards or keeps_going or rng.random() < draws):
            return "draw"
        return rng.choice(sorted(cards) or sorted(moves, key=str))

    return choose


ours = stand_ins(eights_moves=allowed, simple_player=first_fit)


@exercise("eights_turns", points=5, name="CrazyEights", slow=2)
@ours
def test_turns(answer):
    for seed in range(80):
        Referee(answer, seed, chooser(seed, eights=False)).play(until_deck_has=2)


@exercise("eights_wild", points=4, name="CrazyEights", slow=2)
@ours
def test_wild(answer):
    for seed in range(60):
        Referee(answer, seed, chooser(seed)).play(until_deck_has=2)


@exercise("eights_ending", points=4, name="CrazyEights", slow=3)
@ours
def test_ending(answer):
    for seed in range(30):
        Referee(answer, seed, chooser(seed, draws=0.6)).play()
    expect_sound_game(answer, games=50)


def score(player, seed):
    """1 for a win, 0.5 for a tie and 0 for a loss. Each deal is played from both sides."""
    rng = Random(seed // 2)
    deck = rng.sample(FRESH, 52)
    first, second = ("you", "computer") if seed % 2 else ("computer", "you")
    piles = {first: deck[:7], second: deck[7:14], "discards": deck[14:15], "deck": deck[15:]}
    rules, rival = Rules(piles, first), at_random(rng)
    while rules.payoff() is None:
        hand, top, suit, moves = rules.view()
        choose = player if rules.turn == "you" else rival
        move = choose(list(hand), top, suit, list(moves))
        if move not in moves:
            fail(
                f"With the hand {show(hand)} and the moves `{show(moves)}`, `better_player` "
                f"gave `{show(move)}`, which is not one of them."
            )
        is_first_deck = rules.shuffled_back is None
        rules.apply(move, piles["deck"][0] if move == "draw" else None)
        if is_first_deck and rules.shuffled_back is not None:
            rng.shuffle(piles["deck"])
    return (rules.payoff() + 1) / 2


@exercise("better_player", points=5, slow=5)
def test_better_player(answer):
    mean = sum(score(answer, seed) for seed in range(4000)) / 4000
    expect_worth(mean, baseline=0.52, goal=0.54, unit="a game, on these deals")
