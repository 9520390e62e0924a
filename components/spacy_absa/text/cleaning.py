"""A review as it was meant to be read, and the way back to the characters that were stored."""

import html
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from spacy_absa.pairs import Bounds

_ENTITY = re.compile(r"&(?:amp;)*#?\w{2,8};")
_ESCAPE = re.compile(
    r"(?<!\b[A-Z]:)\\{1,2}(?:(?P<letter>[nrt\"'])"
    r"|u(?i:(?P<code>(?!d[89a-f])[0-9a-f]{4}|d[89ab][0-9a-f]{2}\\{1,2}ud[c-f][0-9a-f]{2})))"
)
_MARKUP = re.compile(
    r"(?i)</?(?P<tag>a|b|i|u|p|br|em|li|ol|ul|hr|h\d|div|img|span|font|strong)"
    r"(?:\s[\w\s:-]{1,40}=[^<>]{0,200}|\s{0,4})/?>"
    r"|\[/?(?P<code>[bius*]|h\d|hr|o?list|url|img|quote|code|spoiler|strike|color|size|center"
    r"|noparse|table|t[rhd])(?:=[^\[\]]{0,200})?\]"
)
_BLOCKS = re.compile(r"p|[ou]l|h\w|div|o?list|quote|table|t[rhd]")
# A paragraph separator ends a list's item for certain, yet leaves no empty line.
_BREAKS = {"br": "\n", "li": "\u2029", "*": "\u2029"}
_BYTES = {
    bytes([byte]).decode(encoding, "ignore") or chr(byte): byte
    for encoding in ("latin-1", "cp1252")
    for byte in range(128, 256)
}
_TRAIL = f"[{''.join(character for character, byte in _BYTES.items() if byte < 0xC0)}]"
_GARBLED = re.compile(f"[ÂÃ]{_TRAIL}|[âï]{_TRAIL}{{2}}|ð{_TRAIL}{{3}}")
# Excel on a Mac reads UTF-8 as Mac Roman, and quotes and dashes then start like this.
_GARBLED_ON_MAC = re.compile("‚Ä[ìîòôúù¢¶]")
_LOST_APOSTROPHE = re.compile(r"(?i)[?\ufffd](?<=[a-z]n.)(?=t\b)")
_DECOMPOSED = re.compile(r"[^\W\d][\u0300-\u036f\u0653-\u0655\u1161-\u11c2\u3099\u309a]{1,4}")
_INVISIBLE = re.compile(r"[\u00ad\u200e\u200f\u2060\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]+")
_REPEATED = re.compile(r"([^\w\s])\1{5,}")
_EMOJI = re.compile(r"[\u2600-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff]\u200d?")
# Flags, clocks, arrows and the like. An encoder would lose the word that one of them touches.
_SIGN = re.compile(r"[\u2190-\u25ff\u2900-\u2aff\U0001f000-\U0001f2ff]")
# Five stars are a mark. More of one sign say nothing new, and each would cost a word.
_MOST_REPEATS = 5


@dataclass(frozen=True)
class Cleaned:
    """sources: (characters, 2), what each character was in the original; None if nothing moved."""

    text: str
    sources: np.ndarray | None = None

    def source_of(self, bounds: Bounds) -> Bounds:
        """The original's characters for some of the cleaned text's."""
        if self.sources is None:
            return bounds
        return int(self.sources[bounds[0], 0]), int(self.sources[bounds[1] - 1, 1])

    def rewrite(self, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]) -> "Cleaned":
        edits = [(match, new(match)) for match in pattern.finditer(self.text)]
        edits = [(match, text) for match, text in edits if text != match[0]]
        if not edits:
            return self
        old = self.sources
        if old is None:
            old = np.arange(len(self.text))[:, None] + np.array([0, 1])
        texts, sources, done = [], [], 0
        for match, text in edits:
            start, end = match.span()
            texts += [self.text[done:start], text]
            if match[0].startswith(text):
                sources.append(old[done : start + len(text)])
            else:
                whole = [old[start, 0], old[end - 1, 1]]
                sources += [old[done:start], np.broadcast_to(whole, (len(text), 2))]
            done = end
        return Cleaned("".join([*texts, self.text[done:]]), np.concatenate([*sources, old[done:]]))


def clean(text: str) -> Cleaned:
    """Undoes entities, escapes, HTML, BBCode, UTF-8 read as Windows-1252, and split accents."""
    cleaned = Cleaned(text)
    if "&" in text:
        cleaned = cleaned.rewrite(_ENTITY, _unescape_entity)
    if "\\" in text:
        cleaned = cleaned.rewrite(_ESCAPE, _unescape)
    cleaned = cleaned.rewrite(_MARKUP, _blank).rewrite(_LOST_APOSTROPHE, lambda _: "'")
    if cleaned.text.isascii():
        return cleaned
    # A file that is opened and saved again is garbled twice.
    cleaned = cleaned.rewrite(_GARBLED, _ungarble).rewrite(_GARBLED, _ungarble)
    cleaned = cleaned.rewrite(_GARBLED_ON_MAC, lambda match: match[0].encode("mac_roman").decode())
    return cleaned.rewrite(_DECOMPOSED, lambda match: unicodedata.normalize("NFC", match[0]))


def spell_out(cleaned: Cleaned) -> Cleaned:
    """Gives each emoji its name, since most encoders have no wordpiece for it."""
    if cleaned.text.isascii():
        return cleaned.rewrite(_REPEATED, _shorten)
    visible = cleaned.rewrite(_INVISIBLE, lambda _: "")
    named = visible.rewrite(_REPEATED, _shorten).rewrite(_EMOJI, _name)
    return named.rewrite(_SIGN, lambda match: f" {match[0]} ")


def _unescape_entity(match: re.Match[str]) -> str:
    """An export may have been escaped more than once."""
    return html.unescape(re.sub("^&(?:amp;)+(?=.)", "&", match[0]))


def _unescape(match: re.Match[str]) -> str:
    if match["code"]:
        # JSON writes an emoji as two units of UTF-16.
        return bytes.fromhex(re.sub(r"(?i)\\+u", "", match["code"])).decode("utf-16-be")
    return {"n": "\n", "r": "\r", "t": "\t"}.get(match["letter"], match["letter"])


def _blank(match: re.Match[str]) -> str:
    name = (match["tag"] or match["code"]).lower()
    return _BREAKS.get(name, "\n\n" if _BLOCKS.fullmatch(name) else " ")


def _ungarble(match: re.Match[str]) -> str:
    return bytes(map(_BYTES.__getitem__, match[0])).decode("utf-8", "ignore") or match[0]


def _shorten(match: re.Match[str]) -> str:
    return match[0][:_MOST_REPEATS]


def _name(match: re.Match[str]) -> str:
    return f" :{unicodedata.name(match[0][0], 'emoji').lower()}: "
