"""Every argument of every public function, class and method refuses a wrong type in our words."""

import dis
import inspect
from enum import Enum
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from random import Random

import numpy as np
import pytest

import cardlib
from cardlib import Card, Deck, Hand, Rank, Suit, blackjack, parse_cards, shuffles, strategy

PACKAGE = Path(cardlib.__file__).parent
ELSEWHERE = {"course", "panels", "plots"}
# Results that cardlib makes and hands back. A Situation is checked by whatever is given one.
RECORDS = {"Chances", "Deal", "Estimate", "Hold", "Odds", "Report", "Result", "Score", "Situation"}
FIVE, OTHERS = parse_cards("As Kd 7h 4c 2s"), parse_cards("Qs Jd 8h 5c 3s")


def stand(situation):
    return "stand"


# A right value for each parameter that has no default, by its name or by "function.name".
RIGHT = {
    **dict.fromkeys(["cards", "first", "player", "more"], FIVE),
    **dict.fromkeys(["second", "dealer"], OTHERS),
    **dict.fromkeys(["bet", "clock", "code", "count", "decks", "each", "index", "seed"], 1),
    **dict.fromkeys(["players", "size", "rounds"], 2),
    **dict.fromkeys(["five_cards_win", "any_21_wins", "doubling"], True),
    "chances": [[1]],
    "experiment": lambda rng: 1,
    "game": lambda rng: None,
    "hands": [FIVE],
    "score.hands": [[0, 1, 2, 3, 4]],
    "winning_chances.hands": [FIVE[:2], OTHERS[:2]],
    "Tree.cards": FIVE[:2],
    "items": [1, 2, 3],
    "order": (1, 0, 2),
    "natural_pays": None,
    "policy": stand,
    "question": len,
    "rank": Rank.ACE,
    "rng": Random(1),
    "scores": [0],
    "shuffle": shuffles.sattolo,
    "situation": blackjack.Situation(16, 10),
    "suit": Suit.SPADES,
    "text": "As",
    "things": stand,
    "trials": 2,
    "weights": [1, 2],
    **dict.fromkeys(["test", "function"], stand),
    "step": lambda outcome: {outcome: 1},
    "outcome": 1,
}
WRONG = {
    "object": object(),
    "text": "no",
    "float": 2.5,
    "int": 7,
    "None": None,
    "class": Random,
    "card": FIVE[0],
    "list": [object(), object()],
    "ragged": [[1], [1, 2]],
    "dict": {"no": "no"},
    "array": np.array([2.5, 3.5]),
    "function": lambda: None,
}
# Which of those are of a right type after all, by a word in the parameter's annotation or name.
FITS = {
    "int": {"int"},
    "None": {"None"},
    "bool": {"None"},
    "text": {"text"},
    "seed": {"text", "float", "int", "None"},
    "items": {"list", "ragged", "array"},
    "collections.abc.Collection[~T]": {"text", "dict"},
    "things": {"class", "function"},
    "game": {"class", "function"},  # the report says what is wrong with these
    "collections.abc.Callable[..., object]": {"function"},
    "natural_pays": {"int"},
    "scores": {"int"},
    "clock": {"float"},
    "weights": {"list", "ragged", "array"},
    "Any": set(WRONG),
}


def public_callables():
    for found in iter_modules([str(PACKAGE)]):
        if found.name[0] == "_" or found.name in ELSEWHERE:
            continue
        module = import_module(f"cardlib.{found.name}")
        for name in module.__all__:
            thing = getattr(module, name)
            if inspect.isfunction(thing):
                yield f"{found.name}.{name}", None, thing
            elif inspect.isclass(thing) and not issubclass(thing, Enum | Exception):
                if name in RECORDS:
                    continue
                yield f"{found.name}.{name}", None, thing
                for method, code in inspect.getmembers(thing, inspect.isroutine):
                    ours = (getattr(code, "__module__", None) or "").startswith("cardlib")
                    if ours and (method[0] != "_" or method in ("__getitem__", "__add__")):
                        yield f"{found.name}.{name}.{method}", thing, code


def right_arguments(function):
    return {
        name: RIGHT.get(f"{function.__name__}.{name}", RIGHT.get(name))
        for name, parameter in inspect.signature(function).parameters.items()
        if parameter.default is parameter.empty and parameter.kind is not parameter.VAR_POSITIONAL
    }


def ready(owner, function):
    """The function, or the method of an object that is ready for that move."""
    if owner is None:
        return function
    made = Hand(FIVE) if owner is Hand else owner(**right_arguments(owner))
    if hasattr(made, "bankroll") and function.__name__ != "deal":
        made.deal(1)
    return getattr(made, function.__name__)


def cases():
    for label, owner, function in public_callables():
        for name, parameter in inspect.signature(function).parameters.items():
            if name != "self":
                yield pytest.param(owner, function, parameter, id=f"{label}({name})")


def is_ours(error):
    """Did it come from a `raise` in cardlib, and not from Python or NumPy on the way?"""
    *_, last = iter_tracebacks(error.__traceback__)
    code = last.tb_frame.f_code
    raised = dis.opname[code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
    return raised and PACKAGE in Path(code.co_filename).parents


def iter_tracebacks(traceback):
    while traceback:
        yield traceback
        traceback = traceback.tb_next


@pytest.mark.parametrize(("owner", "function", "parameter"), list(cases()))
def test_a_wrong_type_gets_our_own_error(owner, function, parameter):
    annotation = inspect.formatannotation(parameter.annotation).strip("'")
    words = [parameter.name, *annotation.split(" | ")]
    if "SupportsIndex" in words:
        words.append("int")
    if annotation.startswith("Optional["):
        words.append("None")
    fitting = set().union(*(FITS.get(word, ()) for word in words))
    unclear = {}
    for kind in WRONG.keys() - fitting:
        call = ready(owner, function)
        try:
            if parameter.kind is parameter.VAR_POSITIONAL:
                call(WRONG[kind])
            else:
                call(**right_arguments(call) | {parameter.name: WRONG[kind]})
            unclear[kind] = "accepted"
        except Exception as error:
            # The rest are containers of the right type, for which ValueError can be right too.
            allowed = TypeError if kind in ("object", "None") else TypeError | ValueError
            if not is_ours(error) or not isinstance(error, allowed):
                unclear[kind] = repr(error)
    assert unclear == {}


def test_the_right_arguments_are_right():
    # Or else the test above could pass on an error about some other argument.
    called = 0
    for label, owner, function in public_callables():
        call = ready(owner, function)
        arguments = right_arguments(call)
        if label == "reading.source":
            call(stand)
        elif label == "reading.steps":
            call(stand, None)
        elif label == "niuniu.Game.pick":
            call([])
        elif arguments and label != "chance.Distribution.__add__":  # it only gives advice
            call(**arguments)
        called += 1
    assert called > 70


@pytest.mark.parametrize("field", blackjack.Situation._fields)
@pytest.mark.parametrize("wrong", ["no", [1, 2], 2.5])
def test_a_situation_is_checked_where_it_is_used(field, wrong):
    situation = blackjack.Situation(16, 10)._replace(**{field: wrong})
    for use in (strategy.move_values, strategy.best_policy()):
        with pytest.raises(TypeError, match="but got") as caught:
            use(situation)
        assert is_ours(caught.value)


def test_numpy_values_are_as_good_as_those_of_python():
    deck = Deck(jokers=np.True_, decks=np.int64(1))
    assert (len(deck), deck[np.uint8(12)]) == (54, Card.from_code(np.array(12)))
    codes = np.arange(5)
    shuffles.sattolo(codes, Random(1))
    assert sorted(codes) == list(range(5)) != codes.tolist()


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("Ace of Spaids", "Ace of Spaids"),
        ("Kd, Ace of Hurts, 2c", "Ace of Hurts"),
        ("Kd Ace of Shade", "Ace of Shade"),
        ("AsKx", "AsKx"),
        ("Kd Aec of Spades", "Aec of Spades"),
        ("Kd Ace of Xpades; 2c", "Ace of Xpades"),
    ],
)
def test_the_whole_bad_word_is_quoted(text, quoted):
    with pytest.raises(ValueError, match=f"Cannot read '{quoted}' as a card"):
        parse_cards(text)
