"""The page as Chromium shows and prints it."""

import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from spacy_absa.report.writing import write_summary
from spacy_absa.summary import SummaryOptions, build_summary

# Follows each number, and gives those that differ from the count that the panel then shows.
MISMATCHES = """() => {
  const wrong = [];
  const links = [...document.querySelectorAll("a[data-reviews]")];
  for (const link of new Map(links.map((a) => [[a.hash, a.dataset.reviews].join(), a])).values()) {
    history.replaceState(null, "", link.hash);
    dispatchEvent(new Event("hashchange"));
    const shown = parseInt(document.querySelector("#status b").textContent);
    if (shown !== Number(link.dataset.reviews)) wrong.push([link.hash, shown]);
  }
  return wrong;
}"""


@pytest.fixture(scope="module")
def tab(browser):
    page = browser.new_page()
    page.set_default_timeout(20_000)
    return page


@pytest.fixture
def show(tab, tmp_path):
    """Opens a summary's page, and fails if that asks for anything or logs anything."""
    address, events = (tmp_path / "report.html").as_uri(), []

    def note(event):
        events.append(getattr(event, "url", event))

    def open_page(summary, *, width=1200, **options):
        write_summary(summary, tmp_path / "report.html", **options)
        tab.set_viewport_size({"width": width, "height": 700})
        tab.goto(address)
        return tab

    names = ("request", "console", "pageerror", "dialog")
    for name in names:
        tab.on(name, note)
    yield open_page
    for name in names:
        tab.remove_listener(name, note)
    tab.emulate_media(color_scheme="light")
    assert set(events) == {address}


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def read(page, selector):
    page.click(selector)
    page.wait_for_selector("#panel")


def search(page, query):
    page.fill("[name=search]", query)
    page.press("[name=search]", "Enter")
    return texts(page, "#found .text")


def printed(page):
    if not shutil.which("pdftotext"):
        pytest.skip("there is no pdftotext on PATH")
    pdf = page.pdf(format="A4")
    run = subprocess.run(["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True)
    return " ".join(run.stdout.decode().split())


def test_page_opens_with_what_to_fix_even_without_javascript(browser, summary, tmp_path):
    write_summary(summary, tmp_path / "report.html")
    page = browser.new_page(java_script_enabled=False)
    page.goto((tmp_path / "report.html").as_uri())
    assert texts(page, "main h2") == [
        *("What to fix first", "What people ask for", "What is rising", "What they love"),
        *("Your topics", "By town", "Over time", "All themes", "Aspects", "Categories"),
        *("Languages", "Method"),
    ]
    assert texts(page, ".totals b") == ["100", "4.10", "50%", "10%", "40%", "6.0%"]
    assert texts(page, "#fix .tally") == ["30% 30 reviews", "20% 20 reviews"]
    assert texts(page, "#fix .cost") == ["0.90 stars lost"]
    assert "association" in page.inner_text("#fix .aside")
    assert texts(page, "#rising .change") == ["100% of reviews since Aug 2025, up from 0%"]
    assert texts(page, "#asked .tally, #loved .tally") == ["10% 10 reviews", "40% 40 reviews"]
    assert texts(page, "#lacking small") == [
        "complaint 20 reviews without a topic",
        "request 10 reviews without a topic",
    ]
    assert page.inner_text("#left-out") == (
        "Counted: 100 of 103 rows. 2 repeats of long texts were folded into the first copy. "
        "1 review was not read, as there was no model for the language."
    )
    page.click("#rising + section .quote summary")
    row = summary.themes_of("praise")[0].quotes[0].row
    assert texts(page, "#loved [open] mark") == ["sound", "is excellent"] * 2
    assert f"review no. {row} in your file" in page.inner_text("#loved [open] .facts")
    page.close()


def test_every_number_opens_as_many_reviews_as_it_counts(show, summary):
    page = show(summary)
    assert page.locator("a[data-reviews]").count() > 60
    assert page.evaluate(MISMATCHES) == []


def test_group_topic_sentiment_and_search_combine(show, summary):
    page = show(summary)
    read(page, "#group0 th >> text=York")
    page.select_option("[name=topic]", label="sound")
    page.select_option("[name=said]", label="Positive")
    assert len(search(page, "wow")) == 7
    assert search(page, "wow 23") == [
        '😀 "Wow" 23. The sound is excellent. The battery dies too fast.'
    ]
    assert texts(page, "#found mark") == ["Wow", "23", "sound", "is excellent"]
    page.select_option("[name=said]", label="Negative")
    assert texts(page, "#status b") == ["0 reviews"]
    page.click("#clear")
    assert texts(page, "#status") == ["100 reviews of 100, rated 4.1 on average."]


def test_search_finds_whole_words_in_any_spelling(show, summary):
    page = show(summary)
    read(page, "text=Search the reviews")
    wifi = {"The Wi-Fi is okay.", "No wifi in the café."}
    for query, found in {
        "wifi": wifi,
        "WI-FI": wifi,
        "wi fi": wifi,
        "cafe": {"No wifi in the café."},
        "app": {"Two apps."},
        "app*": {"Two apps.", "Happy with the apple."},
        '"the apple"': {"Happy with the apple."},
        '"apple the"': set(),
        "电池": {"电池很好"},
        "(2)": {"הסוללה בסדר (2)"},
    }.items():
        assert set(search(page, query)) == found, query
    assert page.locator("#found .text").evaluate("p => getComputedStyle(p).direction") == "rtl"


def test_long_review_shows_its_marked_part_and_opens_whole(show, summary):
    page = show(summary)
    read(page, "#fix h3 a")
    [excerpt] = search(page, "goodbye")
    assert excerpt.startswith("… ") and len(excerpt) < 200
    page.click("text=Show the whole review")
    assert page.inner_text("#found .text").count("I bought it in the spring") == 30


def test_keys_scroll_the_panel_and_back_closes_it(show, summary):
    page = show(summary)
    page.keyboard.press("Tab")
    assert texts(page, ":focus") == ["Skip to the findings"]
    read(page, "#group0 th >> text=York")
    place = page.evaluate("scrollY")
    page.keyboard.press("PageDown")
    page.wait_for_function("() => document.getElementById('panel').scrollTop > 300")
    page.select_option("[name=said]", label="Positive")
    page.go_back()
    page.wait_for_selector("#panel", state="hidden")
    assert (page.evaluate("scrollY"), texts(page, ":focus")) == (place, ["York"])
    assert place > 0


def test_address_keeps_the_filters_and_escape_closes_them(show, summary):
    page = show(summary)
    read(page, "#asked h3 a")
    assert texts(page, "#course figcaption") == [
        "Share of the reviews by month. A full bar is 15%."
    ]
    search(page, "51")
    assert page.is_hidden("#course")
    page.reload()
    assert texts(page, "#found .text") == ["Order 51: please add a dark mode."]
    page.keyboard.press("Escape")
    assert page.is_hidden("#panel") and page.is_visible("#fix")


def test_tables_sort_by_number_and_by_name(show, summary):
    page = show(summary)
    for heading, order in (
        ("Positive", ["sound", "battery", "price", "Fits no topic"]),
        ("Reviews", ["sound", "Fits no topic", "battery", "price"]),
        ("Reviews", ["price", "battery", "Fits no topic", "sound"]),
        ("Topic", ["battery", "Fits no topic", "price", "sound"]),
    ):
        page.click(f"#topics thead >> text={heading}")
        assert texts(page, "#topics tbody th") == order


def test_languages_are_named_and_marked_if_unread_or_not_measured(show, summary):
    assert sorted(texts(show(summary), "#languages tbody tr")) == [
        "English 101 98% 0",
        "Finnish 1 1.0% 1",
        "Hebrew accuracy not measured 1 1.0% 0",
    ]


def test_long_table_says_how_much_it_shows(show, summary):
    aspects = [replace(summary.aspects[0], name=f"part {n}") for n in range(30)]
    page = show(replace(summary, aspects=aspects, aspect_count=45))
    assert "commonest 30 of 45" in page.inner_text("#aspects")
    assert page.locator("#aspects tbody tr:visible").count() == 12
    page.click("#aspects .more")
    assert page.locator("#aspects tbody tr:visible").count() == 30


def test_page_with_a_sample_keeps_exact_counts_and_says_what_it_holds(show, summary):
    themes = [replace(theme, quotes=()) for theme in summary.themes]
    page = show(replace(summary, themes=themes, evidence=summary.evidence[:10]))
    assert "holds the text of 10" in page.inner_text("#sampled")
    read(page, "#fix h3 a")
    assert texts(page, "#status") == ["30 reviews. This page holds the text of 10."]
    search(page, "3")
    assert texts(page, "#status") == ["1 review among the 10 that this page holds, of 100."]


def test_print_keeps_the_evidence_and_names_the_filters(show, summary):
    page = show(summary)
    paper = printed(page)
    assert all(quote.text in paper for theme in summary.themes for quote in theme.quotes[:1])
    # A word that was broken across lines is no word of the page.
    words = set(
        re.findall(r"[a-z]+", " ".join(page.locator("#report *").all_text_contents()).lower())
    )
    assert set(re.findall(r"[a-z]+", paper.lower())) <= words
    read(page, "#group0 th >> text=York")
    search(page, "battery")
    paper = printed(page)
    assert "Search: battery · Town: York" in paper and "What to fix first" not in paper
    assert paper.count("dies too fast") == page.locator("#found li").count() == 22


def test_dark_theme_follows_the_system(show, summary):
    page = show(summary)
    page.emulate_media(color_scheme="dark")
    colours = page.evaluate(
        "[getComputedStyle(document.body)].map(s => [s.backgroundColor, s.color])"
    )
    paper, ink = (sum(map(int, re.findall(r"\d+", colour))) / 3 for colour in colours[0])
    assert paper < 40 and ink > 220


def test_phone_has_large_targets_and_no_sideways_scroll(show, hostile):
    page = show(hostile, width=360, title="a" * 200)
    page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    targets = page.locator(":is(a, button, summary):visible:not(.note a, .skip)")
    assert min(targets.evaluate_all("all => all.map(one => one.offsetHeight)")) >= 44
    read(page, "#fix h3 a")
    assert page.locator("#panel").evaluate("one => one.scrollWidth - one.clientWidth") == 0


def test_users_text_stays_text_everywhere(show, hostile):
    text = hostile.notes[0]
    page = show(hostile, title=text)
    assert page.title() == text
    assert set(texts(page, "h1, .findings h3, .findings summary, #group0 tbody th")) == {text}
    read(page, "#rising h3 a")
    assert set(texts(page, "#panel h2, #found .text")) == {text}
    assert (page.locator("#x").count(), page.locator("script").count()) == (0, 2)


def test_no_reviews_still_make_a_page(show):
    page = show(build_summary([], SummaryOptions()))
    assert texts(page, ".totals b") == ["0", "0%", "0%", "0%", "0%"]
    assert texts(page, "#fix .note") == ["No review with a complaint was found."]
    read(page, "text=Search the reviews")
    assert texts(page, "#status b") == ["0 reviews"]
