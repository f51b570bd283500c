"""How `chance.exact` and `chance.of_hands` count.

To run a function once for every path through its choices is simple and sure, and `fairness`
does just that. But five cards have 311 million paths. Two ideas leave far fewer.

1. A shuffled card stays face down until the code looks at it, and then only what was asked is
   decided. That is in `cards`.
2. Runs that reach the same state have the same future, so they are joined. That is in `states`.
   For a run to be paused, `code` first cuts its function into steps.

Start with `experiments`, which tries the short cuts that `safety` allows, and checks the result
against `real_runs`. `hands` is `of_hands`.
"""
