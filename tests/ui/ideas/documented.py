"""The examples in docs/idea-questions.md, by name."""

import re
from pathlib import Path

from ui.ideas.bank import read_questions

_PAGE = (Path(__file__).parents[3] / "docs/idea-questions.md").read_text("utf-8")
DOCUMENTED = {
    f"{page}/{heading}": spec
    for page, text in re.findall(r"```toml\n# (\w+)\n(.*?)```", _PAGE, re.S)
    for heading, spec in read_questions(text).items()
}
