"""spaCy's tokenizer, taught the missing spaces and the markup of reviews."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex

from spacy_absa.pairs import Bounds
from spacy_absa.text.cleaning import clean

_LETTER = r"[^\W\d_]"
_INFIXES = [
    r"[!?;()\[\]{}\"“”<>*|]",
    r"&(?=#|[a-z]{2,6}(?:;|$))",
    rf"(?<={_LETTER}{{2}})[.,:](?![.,:])",
    rf"(?<=[\d)\"”%])[.,](?={_LETTER}{{2}}|I\b|A\b|[<(\"])",
]
# spaCy's own pattern takes "good.the" for an address.
_ADDRESS = re.compile(
    r"(?i)(?:https?://|www\.)[^\s<>]+$|[\w.@-]+\.(?:com|org|net|edu|gov|co\.uk)(?:/[^\s<>]*)?$"
)
# spaCy takes signs off a word's ends one by one, and searches the whole word for each.
_LONG_RUN = r"[^\w\s]{16}(?=[^\w\s])|\S{200}(?=\S)"
# It leaves an emoji's skin tone or variation selector on the next word.
_CUT_AFTER = re.compile(rf"{_LONG_RUN}|[\ufe0f\U0001f3fb-\U0001f3ff](?=\w)")
_RUNS = re.compile(r"\s+|\S+")


class ReviewTokenizer(Tokenizer):
    """Finds the words in the cleaned text, and cuts the untouched text at the same places."""

    def __call__(self, text: str) -> Doc:
        cleaned = clean(text)
        cuts = self._cuts(cleaned.text)
        if cleaned.sources is None and not cuts:
            return super().__call__(text)
        edges = {0, len(text)}
        for first, last in pairwise([0, *cuts, len(cleaned.text)]):
            for start, end in self._words(cleaned.text[first:last]):
                edges.update(cleaned.source_of((first + start, first + end)))
        return self._cut(text, sorted(edges))

    def _cuts(self, text: str) -> list[int]:
        """Where the text falls into parts whose words are found apart."""
        return [match.end() for match in _CUT_AFTER.finditer(text)]

    def _words(self, part: str) -> Iterator[Bounds]:
        tokens = super().__call__(part)
        return ((token.idx, token.idx + len(token)) for token in tokens if not token.is_space)

    def _cut(self, text: str, edges: list[int]) -> Doc:
        words: list[str] = []
        spaces: list[bool] = []
        for run in (run for a, b in pairwise(edges) for run in _RUNS.findall(text, a, b)):
            if words and run[0] == " ":
                spaces[-1], run = True, run[1:]
            if run:
                words.append(run)
                spaces.append(False)
        return Doc(self.vocab, words=words, spaces=spaces)


def create_tokenizer() -> Callable[[Language], Tokenizer]:
    """`spacy_absa.ReviewTokenizer.v1`, for any language that uses spaCy's rule-based tokenizer."""
    return make_tokenizer


def make_tokenizer(
    nlp: Language,
    kind: type[ReviewTokenizer] = ReviewTokenizer,
    *,
    rules: dict[str, list[dict[int, str]]] | None = None,
    prefixes: Sequence[str] = (),
    suffixes: Sequence[str] = (),
    infixes: Sequence[str] = (),
) -> Tokenizer:
    """The rules and patterns are added to the language's own."""
    own = nlp.Defaults
    return kind(
        nlp.vocab,
        rules=own.tokenizer_exceptions | (rules or {}),
        prefix_search=compile_prefix_regex([*(own.prefixes or ()), *prefixes]).search,
        suffix_search=compile_suffix_regex([*(own.suffixes or ()), *suffixes]).search,
        infix_finditer=compile_infix_regex([*(own.infixes or ()), *_INFIXES, *infixes]).finditer,
        token_match=own.token_match,
        url_match=_ADDRESS.match,
    )
