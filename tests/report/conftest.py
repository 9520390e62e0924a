"""Results to summarise, and a browser to read their report in."""

import random
import shutil

import pytest


def _result(row, text, *said, **columns):
    """Each of `said` is (aspect, opinion, sentiment, category), with the terms as words."""

    def term(words):
        start = text.index(words or "")
        return words and {"text": words, "start": start, "end": start + len(words)}

    opinions = [
        {"aspect": term(a), "opinion": term(o), "sentiment": s, "category": c, "score": 0.9}
        for a, o, s, c in said
    ]
    return {"row": row, "id": None, "text": text, "opinions": opinions, "columns": columns}


@pytest.fixture
def result():
    return _result


@pytest.fixture
def results():
    """300 seeded reviews. Case and plurals vary only in "battery"."""
    rng = random.Random(0)
    aspects = [None, None, "battery", "Batteries", "screen", "strap", "lid"]
    made = []
    for row in range(1, 301):
        said = [
            (
                rng.choice(aspects),
                f"opinion{row}x{index}",
                rng.choice(["positive", "negative", "neutral"]),
                rng.choice(["price", "quality", "overall", None]),
            )
            for index in range(rng.randint(0, 4))
        ]
        text = " ".join(f"The {aspect} is {opinion}." for aspect, opinion, _, _ in said)
        made.append(_result(row, text, *said, stars=rng.randint(1, 5)))
    return made


@pytest.fixture(scope="module")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no chromium on PATH")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
