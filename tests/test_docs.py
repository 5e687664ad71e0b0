import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.stem)
def test_links_lead_somewhere(doc):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", doc.read_text("utf-8"))
    assert [target for target in targets if not (doc.parent / target).exists()] == []


def test_the_notebook_example_runs(capsys):
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/links-and-engine.md").read_text("utf-8"), re.DOTALL)[
            1
        ],
        {},
    )
    # For a → b → c with damping 0.85, solving by hand gives c the rank 2.5725 / 5.4225.
    assert "0.474" in capsys.readouterr().out
