"""How the page and the workbook put numbers, periods and counts into words."""

from datetime import date

from spacy_absa.report.findings import is_unmeasured
from spacy_absa.summary.records import KINDS, Summary

# The most characters of a name that a heading, a table or a menu shows.
NAME_LENGTH = 90

ROW = (
    "Reviews are numbered from 1 in the order of your file, as in the “row” of the results. "
    "That is not the line of the file: the header is not counted, and a review may take "
    "several lines."
)
COST = (
    "How far the mean rating would rise without it, with a 95% interval. "
    "An association, not proof of cause."
)
CAUTION = (
    "A model found these opinions. It misses some and misreads others, so read a few reviews "
    "before you act on a number."
)

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"


def count(number: int, noun: str = "review") -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(part: float, whole: float = 1) -> str:
    """Never rounded to none or all."""
    share = 100 * part / whole if whole else 0
    if 0 < share < 0.1:
        return "<0.1%"
    if 99.5 <= share < 100:
        return ">99%"
    return f"{share:.1f}%" if 0 < share < 9.95 else f"{share:.0f}%"


def decimal(number: float, digits: int = 2) -> str:
    return f"{round(number, digits) + 0.0:.{digits}f}".replace("-", "−")


def shorten(name: str) -> str:
    return name if len(name) <= NAME_LENGTH else name[: NAME_LENGTH - 1] + "…"


def label(name: str) -> str:
    """Words of a review as a heading. A first word with capitals, as "iPhone", stays as it is."""
    name = shorten(name)
    return name[0].upper() + name[1:] if name.partition(" ")[0].islower() else name


def period(name: str) -> str:
    """A month, "2025-03", as "Mar 2025", and a day as "10 Mar 2025". Any locale gives the same."""
    day = first_day(name)
    month = f"{_MONTHS.split()[day.month - 1]} {day.year}"
    return month if name.count("-") == 1 else f"{day.day} {month}"


def first_day(name: str) -> date:
    return date.fromisoformat(f"{name}-01"[:10])


def rating_unit(summary: Summary) -> str:
    return "stars" if summary.ratings is None or summary.ratings.best <= 5 else "points"


def headline(summary: Summary) -> str:
    opening = count(summary.counted)
    if ratings := summary.ratings:
        opening += f", rated {decimal(ratings.mean)} of {ratings.best}"
    complaint, request, praise = (
        percent(summary.coverage[kind].reviews, summary.counted) for kind in KINDS
    )
    return (
        f"{opening}: {complaint} with a complaint, {request} with a request, {praise} with praise."
    )


def left_out(summary: Summary) -> list[str]:
    """Sentences on the rows that no share counts."""
    sentences = []
    if folded := summary.folded:
        sentences.append(
            f"{count(folded, 'repeat')} of long texts {'was' if folded == 1 else 'were'} "
            "folded into the first copy."
        )
    if unread := summary.unread:
        sentences.append(
            f"{count(unread)} {'was' if unread == 1 else 'were'} not read, "
            "as there was no model for the language."
        )
    return sentences


def method(summary: Summary) -> dict[str, str]:
    """What a reader needs to trust or doubt the numbers, by heading."""
    parts = {
        "Counts": (
            f"Every number counts reviews, and a share is of the {summary.counted:,} that were "
            "counted, or of those in its group or period. A review may count in several themes, "
            "and on both sides. Negative stands for complaints and requests together."
        ),
        "Themes": (
            "Opinions that mean the same are grouped into a theme, which takes its name from one "
            "of them. The quotes are its most typical. Verdicts that name no cause, such as "
            "“bad app”, are set apart."
        ),
    }
    if summary.folded:
        parts["Repeats"] = (
            "A long text that occurs several times counts once. Short ones, such as “Good app”, "
            "all count, since many people write them. --keep-repeats counts every row."
        )
    if summary.ratings:
        parts[f"{rating_unit(summary).capitalize()} lost"] = (
            "How much higher the mean rating would be if the reviews in a theme rated like "
            "similar ones outside it, with a 95% interval. All themes are estimated together, so "
            "two that occur in one review share its loss. It is an association: it does not "
            "prove that a fix would bring the rating back."
        )
    if summary.timeline:
        parts["Rising and falling"] = (
            "A theme is called so only where its share has changed by more than chance explains, "
            "in a test that allows for the number of themes. With few reviews, a real change "
            "may go uncalled."
        )
    if summary.groupings:
        parts["Groups"] = (
            "A theme stands out in a group where its share there is higher than in the other "
            "groups together, by more than chance explains."
        )
    if any(map(is_unmeasured, summary.languages)):
        parts["Not measured"] = (
            "No bundled model has been scored on a test set in a language that is marked so. "
            "Its reviews are counted, but it is not known how well they were read."
        )
    return {**parts, "Review numbers": ROW}
