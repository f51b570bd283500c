"""How `chance.exact` and `chance.of_hands` count.

To run a function once for every path through its choices is simple and sure, and `fairness`
does just that. But five cards have 311 million paths. Two ideas leave far fewer.

1. A shuffled card stays face down until the code looks at it, and then only what was asked is
   decided. Read `kinds`, `face_down` and `generator`.
2. Runs that reach the same state have the same future, so they are joined. `code` cuts a
   function into steps, `machine` runs them, `snapshot` says when two states are the same,
   `chain` finds every state, and `solving` works out the chances.

`outside` says whether these short cuts are safe for a function, and `experiments` tries them.
`hands` is `of_hands`.
"""
