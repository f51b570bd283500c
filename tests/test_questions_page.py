"""The worked questions in the manual and the README print what their comments say."""

import re
from pathlib import Path

import pytest
from programs import run_as_cell

ROOT = Path(__file__).resolve().parent.parent


@pytest.mark.parametrize(
    ("page", "questions"), [("docs/questions.md", 4), ("docs/building.md", 2), ("README.md", 1)]
)
def test_each_question_prints_its_stated_answer(page, questions, capsys):
    code = "\n".join(
        re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    )
    stated = re.findall(r"(?m)^print\(.*\)  # (.*)$", code)
    run_as_cell(code)
    assert capsys.readouterr().out.splitlines() == stated and len(stated) == questions
