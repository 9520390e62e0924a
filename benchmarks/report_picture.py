"""Redraw docs/report.png: the top of the bundled model's report on the sample reviews.

    python benchmarks/report_picture.py

Needs Chromium on PATH, and playwright.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
PICTURE = ROOT / "docs" / "report.png"
WIDTH = 1120
MAX_BYTES = 200_000


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder, "report.html")
        command = [
            sys.executable,
            "-m",
            "spacy_absa",
            "analyze",
            ROOT / "corpus/sample_reviews.csv",
        ]
        subprocess.run([*command, "-o", Path(folder, "out.jsonl"), "--report", report], check=True)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-lcd-text"]
        )
        page = browser.new_page(viewport={"width": WIDTH, "height": 800})
        page.goto(report.as_uri())
        height = page.evaluate("document.querySelector('.rankings').getBoundingClientRect().bottom")
        area = {"x": 0, "y": 0, "width": WIDTH, "height": height + 24}
        page.screenshot(path=PICTURE, clip=area, full_page=True)
    size = PICTURE.stat().st_size
    print(f"Wrote {PICTURE}: {size / 1000:.0f} KB")
    if size > MAX_BYTES:
        sys.exit("That is too large for the README.")


if __name__ == "__main__":
    main()
