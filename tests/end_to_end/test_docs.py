"""The docs quote the compiled examples, and their links lead somewhere."""

import re
import unittest

from harness import PROJECT


class Docs(unittest.TestCase):
    def test_code_comes_from_the_examples(self):
        examples = "".join(path.read_text() for path in (PROJECT / "apps/examples").iterdir())
        for page in ("README.md", "docs/tutorial.md"):
            blocks = re.findall(r"```cpp\n(.*?)```", (PROJECT / page).read_text(), re.DOTALL)
            self.assertTrue(blocks, page)
            for block in blocks:
                self.assertTrue(block in examples, f"{page}:\n{block}")

    def test_links(self):
        for page in [PROJECT / "README.md", *(PROJECT / "docs").glob("*.md")]:
            for target in re.findall(r"\]\(([^)#: ]+)[)#]", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")
