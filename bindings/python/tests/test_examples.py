import re
import sys

import pytest
from support import ROOT, run, run_python

PAGES = "".join(page.read_text() for page in sorted(ROOT.glob("docs/*.md")))
BLOCKS = re.findall(r"```python\n(.*?)```", PAGES, re.DOTALL)


def test_worker_example():
    assert run(sys.executable, ROOT / "examples/python/worker.py") == "ports 5\ncarry 5\nports 5\n"


@pytest.mark.parametrize("code", BLOCKS, ids=range(1, len(BLOCKS) + 1))
def test_documentation_prints_what_it_says(code):
    expected = "".join(re.findall(r"# prints: (.*\n)", code))
    assert expected
    assert run_python(code) == expected
