"""Tells standard error how far a run is: in place on a terminal, and line by line in a log."""

import shutil
import sys
import time
from datetime import timedelta

_TERMINAL_SECONDS = 0.25
_LOG_SECONDS = 10.0


class Progress:
    """Notes wait for the first result, so that a run which cannot start prints only its error."""

    def __init__(self, *, has_meter: bool) -> None:
        self.reviews = self.opinions = 0
        self._has_meter = has_meter
        self._is_terminal = sys.stderr.isatty()
        self._notes: list[str] = []
        self._shown_width = 0
        self._resumed = 0
        self._start = time.monotonic()
        self._next_time = self._start + 1

    def note(self, note: str) -> None:
        self._notes.append(note)

    def count_resumed(self, opinions: int) -> None:
        self._resumed += 1
        self.reviews += 1
        self.opinions += opinions
        self._start = time.monotonic()

    def count(self, opinions: int, *, total: int | None) -> None:
        self.reviews += 1
        self.opinions += opinions
        self._show_notes()
        now = time.monotonic()
        if self._has_meter and now >= self._next_time:
            self._next_time = now + (_TERMINAL_SECONDS if self._is_terminal else _LOG_SECONDS)
            self._show_meter(meter(self.reviews, total, rate=self._rate()))

    def finish(self) -> None:
        self._show_notes()
        self.clear()
        rate = f" ({self._rate():,.0f} reviews a second)" if self.reviews > self._resumed else ""
        found = f"{_count(self.opinions, 'opinion')} in {_count(self.reviews, 'review')}"
        print(f"Found {found}{rate}.", file=sys.stderr)

    def clear(self) -> None:
        if self._shown_width:
            print(" " * self._shown_width, end="\r", file=sys.stderr, flush=True)
            self._shown_width = 0

    def _rate(self) -> float:
        return (self.reviews - self._resumed) / max(time.monotonic() - self._start, 1e-3)

    def _show_notes(self) -> None:
        while self._notes:
            self.clear()
            print(self._notes.pop(0), file=sys.stderr)

    def _show_meter(self, line: str) -> None:
        if self._is_terminal:
            line = line[: shutil.get_terminal_size().columns - 1].ljust(self._shown_width)
            self._shown_width = len(line)
        print(line, end="\r" if self._is_terminal else "\n", file=sys.stderr, flush=True)


def meter(done: int, total: int | None, *, rate: float) -> str:
    if total is None:
        return f"{_count(done, 'review')}, {rate:,.0f} a second"
    total = max(total, done)
    left = timedelta(seconds=round((total - done) / rate))
    return (
        f"{done:,} of {total:,} reviews ({100 * done // total}%), {rate:,.0f} a second, {left} left"
    )


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
