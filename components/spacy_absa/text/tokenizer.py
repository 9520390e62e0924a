"""spaCy's tokenizer, taught the missing spaces and the markup of reviews."""

import re
from collections.abc import Callable

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex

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


def create_tokenizer() -> Callable[[Language], Tokenizer]:
    """`spacy_absa.ReviewTokenizer.v1`, for any language that uses spaCy's rule-based tokenizer."""
    return _make_tokenizer


def _make_tokenizer(nlp: Language) -> Tokenizer:
    defaults = nlp.Defaults
    return Tokenizer(
        nlp.vocab,
        rules=defaults.tokenizer_exceptions,
        prefix_search=compile_prefix_regex(defaults.prefixes or ()).search,
        suffix_search=compile_suffix_regex(defaults.suffixes or ()).search,
        infix_finditer=compile_infix_regex([*(defaults.infixes or ()), *_INFIXES]).finditer,
        token_match=defaults.token_match,
        url_match=_ADDRESS.match,
    )
