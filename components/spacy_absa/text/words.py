"""The words of a Doc, without white space and markup, and the sentences that they form."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from spacy.attrs import IDX, LENGTH, SENT_START
from spacy.tokens import Doc, Span

from spacy_absa.doc_text import text_of
from spacy_absa.pairs import Bounds
from spacy_absa.text.cleaning import clean, spell_out

_PLAIN = str.maketrans("‘’´`“”\u200b\ufeff", "''''\"\"  ")
_STOPS = "[.!?…。！？؟۔।॥]"
_STOP = re.compile(rf"(?P<stop>{_STOPS}(?: ?{_STOPS})*)[\"')\]）」』》»]*")
_LINE_END = re.compile(r"[\r\n\u2028\u2029]\s*")
# No sentence ends in one of these, so the line was wrapped.
_HANGING = re.compile(
    r"(?i)(?:n't|\b(?:(?:can)?not(?: even| at all)?|never|hardly|very|really|quite|the|an|my|and"
    r"|(?:ca|wo|do|does|did|is|was|are|were|has|have|[cw]ould|should)nt"
    r"|but|or|than|of|is|are|was|were|(?-i:a|no|so|to|with|be)))$"
)
_WHOLE_ANSWER = re.compile(
    r"(?i)(?:^|[.?!:] )(?:(?:absolutely|definitely|certainly|probably) not|not (?:at all|really))$"
)
_LONGEST_ENDING = 20


@dataclass(frozen=True)
class Words:
    """The tokens that a model reads.

    text: the Doc's text as a model reads it: cleaned, with plain quotes and emoji spelt out.
    tokens: each word's index in the Doc.
    offsets: (words, 2), each word's characters in the Doc.
    places: (words, 2), each word's characters in `text`.
    """

    doc: Doc
    text: str
    tokens: np.ndarray
    offsets: np.ndarray
    places: np.ndarray

    @classmethod
    def of(cls, doc: Doc) -> "Words":
        cleaned = spell_out(clean(text_of(doc)))
        text = cleaned.text
        if "`" in text or not text.isascii():
            text = text.translate(_PLAIN)
        offsets = doc.to_array([IDX, LENGTH]).astype(np.int64).reshape(-1, 2).cumsum(axis=1)
        if cleaned.sources is None:
            tokens = np.flatnonzero([not text[a:b].isspace() for a, b in offsets.tolist()])
            return cls(doc, text, tokens, offsets[tokens], offsets[tokens])
        inked = np.flatnonzero([not character.isspace() for character in text])
        firsts = np.searchsorted(cleaned.sources[inked, 1], offsets[:, 0], "right")
        lasts = np.searchsorted(cleaned.sources[inked, 0], offsets[:, 1]) - 1
        tokens = np.flatnonzero(firsts <= lasts)
        places = np.stack([inked[firsts[tokens]], inked[lasts[tokens]] + 1], axis=1)
        return cls(doc, text, tokens, offsets[tokens], places)

    def text_of(self, words: Bounds) -> str:
        return self.text[self.places[words[0], 0] : self.places[words[1] - 1, 1]]

    def span(self, words: Bounds) -> Span:
        """The Doc's tokens for a run of words."""
        return Span(self.doc, self.tokens[words[0]], self.tokens[words[1] - 1] + 1)

    def sentence_starts(self) -> list[int]:
        """The words that begin a sentence: by the Doc's own sentences, or else by our rules.

        A parser reads across lines, so they end its sentences too.
        """
        if not self.doc.has_annotation("SENT_START"):
            return self.find_sentence_starts()
        firsts = np.flatnonzero(self.doc.to_array(SENT_START) == 1)
        found = np.searchsorted(self.tokens, firsts).tolist()
        if self.doc.has_annotation("DEP"):
            found += self._after_lines(self.places[:, 0].tolist())
        return self._starts(found)

    def find_sentence_starts(self) -> list[int]:
        """The words that follow the end of a sentence, or of a line that was not just wrapped."""
        starts = self.places[:, 0].tolist()
        found = list(self._after_lines(starts))
        for match in _STOP.finditer(self.text):
            following = bisect_left(starts, match.end())
            if following < len(starts) and self._ends_sentence(match, starts):
                found.append(following)
        return self._starts(found)

    def _after_lines(self, starts: list[int]) -> Iterator[int]:
        first = 0
        for match in _LINE_END.finditer(self.text):
            following = bisect_left(starts, match.end())
            if first < following < len(starts):
                is_single = match[0].strip(" \t") in ("\n", "\r\n", "\r", "\u2028")
                line, after = self.text_of((first, following)), self.text[starts[following]]
                if not (is_single and _runs_on(line, after)):
                    yield following
            first = following

    def _ends_sentence(self, match: re.Match[str], starts: list[int]) -> bool:
        first, following = bisect_left(starts, match.start()), bisect_left(starts, match.end())
        # The stop in "Dr." or "3.5" is not a token of its own.
        if starts[first] != match.start() or self.places[following - 1, 1] > match.end():
            return False
        before = self.text[self.places[first - 1, 1] - 1] if first else ""
        after, stop = self.text[starts[following]], match["stop"]
        if stop == ".":
            return not (before.isdigit() and after.isdigit())
        is_ellipsis = not stop.strip(".… ")
        return after.isupper() if is_ellipsis else after not in ",;"

    def _starts(self, words: list[int]) -> list[int]:
        return [word for word in sorted({0, *words}) if word < len(self.tokens)]


def _runs_on(line: str, after: str) -> bool:
    """Whether a sentence goes on past a line. Short lines in lower case are a list's items."""
    if not (after.isalnum() and (line[-1].isalnum() or line[-1] == ",")):
        return False
    ending = max(0, len(line) - _LONGEST_ENDING)
    if _HANGING.search(line, ending):
        return not (after.isupper() and _WHOLE_ANSWER.search(line, ending))
    return after.islower() and (line[0].isupper() or line.count(" ") > 2)
