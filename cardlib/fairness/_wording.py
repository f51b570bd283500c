"""The sentences for an audit's findings."""

from collections.abc import Sequence

from cardlib.fairness._finding import Finding

_ONE_ORDER = "The order is always the same."
_NEVER_STAYS = "No card ever stays where it was."
_NEIGHBOURS = "Neighbours stay together."
_LITTLE_MIXING = "Too little mixing."
_UNEVEN = "Uneven orders."

_MISSING = "only {orders} of the {possible} orders can come up"
_STAYS = "a card stayed where it was {share:.2%} of the time (fair: {fair:.2%})"
_RUNS = "a card was still above the one that used to follow it {share:.1%} of the time (fair: 50%)"
_PAIRS = "two cards were still in their old order {share:.1%} of the time (fair: 50%)"
_TOGETHER = "{pairs:.2f} pairs stayed side by side on average (fair: {fair:.2f})"
_SHARE = " in {share:.1%} of them (fair: {fair:.1%})"
# For each bias: the heading that it comes under, and what was seen.
BIASES = {
    "orders-missing": (_UNEVEN, _MISSING),
    "cannot-stay": (_NEVER_STAYS, _MISSING),
    "chances-differ": (
        _UNEVEN,
        "the chances of the orders run from {low} to {high} (fair: 1/{possible} each)",
    ),
    "counts-differ": (
        _UNEVEN,
        "one order came up {low:,} times and another {high:,} (fair: about {fair:,.0f} each)",
    ),
    "one-order": (_ONE_ORDER, "only one order came up"),
    "never-moves": (_ONE_ORDER, "no card moved. Assign to items[i] or items[:], not to items"),
    "never-stays": (_NEVER_STAYS, "no card stayed (fair: one card a shuffle, on average)"),
    "stays-often": (_LITTLE_MIXING, _STAYS),
    "stays-seldom": (_UNEVEN, _STAYS),
    "runs-kept": (_LITTLE_MIXING, _RUNS),
    "runs-reversed": (_UNEVEN, _RUNS),
    "pairs-kept": (_UNEVEN, _PAIRS),
    "pairs-reversed": (_UNEVEN, _PAIRS),
    "neighbours-kept": (_NEIGHBOURS, _TOGETHER),
    "neighbours-parted": (_UNEVEN, _TOGETHER),
    "position": (_UNEVEN, "card {card} landed in position {second}" + _SHARE),
    "above": (_UNEVEN, "card {card} was somewhere above card {second}" + _SHARE),
    "directly-above": (_UNEVEN, "card {card} was directly above card {second}" + _SHARE),
    "parity": (_UNEVEN, "{share:.0%} of the orders were an odd number of swaps away (fair: 50%)"),
    "repeats": (_UNEVEN, "only {orders:,} different orders came up (fair: no repeat, ever)"),
}
# The ways of not shuffling at all.
NOT_SHUFFLES = {
    "card-lost": "{error}",
    "crash": "The shuffle raised an error on {size} cards. {kind}: {error}",
    "endless": "One shuffle was still running after {seconds} seconds, so it was stopped. "
    "Look for a loop that never ends.",
    "asks-for-input": "The shuffle calls input(). It must work from items and rng alone.",
}
# Why the paths of a small deck were not counted.
UNCOUNTED = {
    "long-path": "one shuffle makes too many choices, as a loop that retries can",
    "many-paths": "there are too many",
    "floats": "the shuffle needs the very value of a random float, as sorting by one does",
    "reseeds": "the shuffle seeds or copies its generator",
    "other-source": "some chance comes from neither rng nor the random module's functions",
    "out-of-time": "the shuffle is too slow",
    "full-deck-only": "the shuffle works on 52 cards, but not on so few",
}
_REMARKS = {
    "one-argument": "It was called with the list of cards alone.",
    "random-module": "It uses the random module, so the audit supplied that module's numbers.",
    "returns-order": "The order was read from what it returns, not from the list it was given.",
    "in-place": "The order was read from the list that it was given.",
    "ignores-rng": "It ignores the rng that it is given, so a seed has no effect.",
    "partly-ignores-rng": "It partly ignores the rng: the same seed gave two different orders.",
}


def not_a_shuffle(found: Finding) -> str:
    return NOT_SHUFFLES[found.id].format(size=found.size, **found.facts)


def not_an_rng(function: str, parameter: str) -> str:
    return (
        f"The audit does not know what to give {function} as its second argument, {parameter}: "
        "no random numbers are drawn from it. Fill it in yourself, as in "
        f"audit(lambda items: {function}(items, ...)). In place of the dots, a size would be "
        "len(items), and a seed would be None."
    )


def wants_numpy(function: str) -> str:
    return (
        f"{function} needs one of NumPy's generators, and the audit has a random.Random. "
        f"Write audit(lambda items: {function}(items, numpy.random.default_rng()))."
    )


def unfair(findings: Sequence[Finding], exact_sizes: Sequence[int]) -> list[str]:
    proofs = [found for found in findings if not found.trials]
    evidence = [found for found in findings if found.trials]
    # Small decks can only say "uneven" or "never stays"; the full deck knows more.
    if evidence:
        heading = BIASES[evidence[0].id][0]
    else:
        never = sum(proof.id == "cannot-stay" for proof in proofs) == len(exact_sizes) > 1
        heading = _NEVER_STAYS if never else _UNEVEN
    telling = [found for found in evidence if BIASES[found.id][0] == heading]
    return [heading, *map(_bias, proofs[:1] + telling[:2])]


def _bias(found: Finding) -> str:
    seen = BIASES[found.id][1].format(**found.facts)
    if found.trials:
        return f"Evidence: In {found.trials:,} shuffles of {found.size} cards, {seen}."
    return f"Proof: With {found.size} cards, {seen}."


def fair(exact_sizes: Sequence[int]) -> list[str]:
    return [
        "No bias was found.",
        f"Proof: With {_listed(exact_sizes)} cards, every order is equally likely.",
        "Evidence: The sample of 52 cards looks fair, but a sample can miss a small bias.",
    ]


def unsettled(notes: Sequence[Finding], trials: int, missable: tuple[float, float]) -> list[str]:
    lines = ["No bias was found, but the shuffle has not been shown to be fair."]
    for reason, why in UNCOUNTED.items():
        if sizes := sorted(note.size for note in notes if note.id == reason):
            lines.append(f"The paths for {_listed(sizes)} cards could not be counted: {why}.")
    low, high = missable
    return [
        *lines,
        f"Evidence: In {trials:,} shuffles of 52 cards, nothing stood out. But a card that lands "
        f"in some position anywhere from {low:.1%} to {high:.1%} of the time (fair: {1 / 52:.1%}) "
        "could have been missed.",
    ]


def remarks(notes: Sequence[Finding]) -> list[str]:
    return [_REMARKS[note.id] for note in notes if note.id in _REMARKS]


def _listed(sizes: Sequence[int]) -> str:
    *first, last = map(str, sizes)
    return f"{', '.join(first)} and {last}" if first else last
