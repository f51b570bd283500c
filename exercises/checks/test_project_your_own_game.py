from random import Random

from cardlib.course.checking import (
    Playing,
    exercise,
    expect_sound_game,
    fail,
    passes_playtest,
    written_answer,
)

written_answer(
    "own_rules",
    points=3,
    rubric={
        "The cards, the deal, and what the player can see are clear.": 1,
        "Every move is clear, and when it is allowed.": 1,
        "The end of the game and every payoff are clear, with the rare cases.": 1,
    },
)

written_answer(
    "own_code",
    points=6,
    code=True,
    rubric={
        "The code follows the written rules.": 2,
        "It is the student's own game, and a choice in it needs some thought.": 2,
        "The names are clear, and no code is repeated.": 1,
        "A stranger could play it at the table, from its docstring, news and pile names.": 1,
    },
)


@exercise("own_choices", points=3, name="MyGame", slow=7)
def test_choices(answer):
    rng, has_choice, has_chance, payoffs, moves_made = Random(0), False, False, set(), 0
    for seed in range(1000):
        game, played = Playing(answer, seed), []
        while (moves := game.moves()) and moves_made < 50_000:
            has_choice |= len(moves) > 1
            played.append(rng.choice(moves))
            game.play(played[-1])
            moves_made += 1
        if moves:
            break
        payoffs.add(game.payoff())
        has_chance = has_chance or goes_otherwise(Playing(answer, seed + 1), played, game.piles())
        if has_choice and has_chance and len(payoffs) > 1:
            return
    if not payoffs:
        fail("The first game did not end. Finish stage 4 first.")
    if not has_choice:
        fail("In random games, the player never had more than one move to choose from.")
    if not has_chance:
        fail("With other seeds, the same moves always left the same cards in the same piles.")
    fail(f"In random games, the payoff was always {payoffs.pop():g}.")


def goes_otherwise(game, moves, last_piles):
    for move in moves:
        if move not in game.moves():
            return True
        game.play(move)
    return game.piles() != last_piles


@exercise("own_playtest", points=5, name="MyGame", slow=10)
def test_playtest(answer):
    if not any(Playing(answer, 0).piles().values()):
        fail("`piles()` shows no cards at the start. Every card must be in a pile.")
    expect_sound_game(answer)


@exercise("own_rule", points=4, slow=15)
def test_rule(answer):
    notebook = getattr(answer, "__globals__", {})
    for name in ("MyGame", "BrokenGame"):
        if not callable(notebook.get(name)):
            fail(f"This stage needs the function `own_rule`, and the class `{name}`.")
    expect_sound_game(notebook["MyGame"], rule=answer, games=500)
    if not passes_playtest(notebook["BrokenGame"]):
        fail(
            "`BrokenGame` should pass the playtest when there is no rule. "
            "Run `playtest.run(BrokenGame)` to see why it does not."
        )
    if passes_playtest(notebook["BrokenGame"], rule=answer):
        fail("`BrokenGame` passes the playtest with your rule, so the rule has caught nothing.")


written_answer(
    "own_worth",
    points=2,
    code=True,
    rubric={
        "There are two ways to play, and neither looks at a card that is face down.": 1,
        "The worth of each is printed, as exact or as simulated.": 1,
    },
)

written_answer(
    "own_verdict",
    points=2,
    rubric={
        "Says whether skill matters and whom the game favours, and no more than is shown.": 1,
        "Describes a fault that was met, or one that the playtest could not have found.": 1,
    },
)
