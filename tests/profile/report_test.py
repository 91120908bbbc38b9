"""Opens the sample report in headless Chromium: report_test.py SAMPLE_REPORT [SCREENSHOT]."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from html.parser import HTMLParser
from pathlib import Path

SKIPPED = 77
MARKUP = "</script><!--<img src=x onerror=\"document.title='run'\">&amp;\ufffd"


class Page(HTMLParser):
    """The elements and texts of a page, each under the last id before it."""

    def __init__(self, text):
        super().__init__()
        self.part = ""
        self.tags = Counter()
        self.boxes = defaultdict(list)
        self.texts = defaultdict(list)
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.part = attributes.get("id", self.part)
        self.tags[tag] += 1
        assert not {"src", "href"} & set(attributes), f"<{tag}> refers to another file"
        if tag == "rect":
            self.boxes[self.part].append(attributes)

    def handle_data(self, data):
        self.texts[self.part].append(data)


def rendered(browser, page, extra_flags):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file = Path(folder, "report.html")
        file.write_bytes(page)
        flags = (
            "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom"
            " --disable-background-networking --disable-component-update --window-size=1240,1050"
        ).split()
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        call = [browser, *flags, *extra_flags, f"--user-data-dir={folder}/user", file.as_uri()]
        return subprocess.run(call, capture_output=True, check=True, timeout=120).stdout.decode()


def main():
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if not browser:
        print("Skipped: Chromium is not installed.")
        return SKIPPED
    sample = subprocess.run([sys.argv[1]], capture_output=True, check=True).stdout
    page = Page(rendered(browser, sample, [f"--screenshot={path}" for path in sys.argv[2:]]))

    assert page.tags["img"] == 0 and page.tags["script"] == 2
    for part in ("title", "settings", "phases"):
        assert MARKUP in page.texts[part], part
    for part in ("frontier", "time", "depths"):
        assert len(page.boxes[part]) == 3000, part
        assert all(float(box["width"]) >= 1 for box in page.boxes[part]), part
    heights = [float(box["height"]) for box in page.boxes["time"]]
    assert heights.index(max(heights)) == 2222

    fills = [box["fill"] for box in page.boxes["phases"]]
    assert len(fills) == 3 * 64
    assert [rank for rank in range(64) if fills[rank] != fills[0]] == [41]
    assert "7 to 63: 64 MiB" in page.texts["traffic"]
    return 0


if __name__ == "__main__":
    sys.exit(main())
