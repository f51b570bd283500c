"""Markers as people mistype them."""

from string import ascii_uppercase

from hypothesis import strategies as st


@st.composite
def misspelt(draw, marker):
    """The marker as a comment, with up to one slip of a finger and any usual decoration."""
    at = draw(st.integers(0, len(marker) - 2))
    letter = draw(st.sampled_from(ascii_uppercase))
    text = draw(
        st.sampled_from(
            [
                marker,
                marker[:at] + marker[at + 1 :],
                marker[:at] + letter + marker[at:],
                marker[:at] + letter + marker[at + 1 :],
                marker[:at] + marker[at + 1] + marker[at] + marker[at + 2 :],
            ]
        )
    )
    text = draw(st.sampled_from([str.upper, str.lower, str.title]))(text)
    text = text.replace(" ", draw(st.sampled_from([" ", "  ", "_", "-", "\u00a0", "\u3000", ""])))
    before = draw(st.sampled_from(["# ", "#", "### ", "# --- ", "# [", "#\u00a0"]))
    after = draw(st.sampled_from(["", " ###", ":", "：", ".", " (edge cases)", "]", " 2"]))
    return before + text + after
