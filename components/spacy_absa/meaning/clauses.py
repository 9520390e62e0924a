"""The words around an opinion that say what it is about, found from offsets alone."""

import re
from collections.abc import Mapping
from typing import Any

from spacy_absa.pairs import Bounds
from spacy_absa.text.cleaning import clean

# A control character, which the tokenizer drops.
FOCUS = "\x02"

# How far a clause may run on each side of its opinion, in characters.
_REACH = 60
_BREAK = re.compile(
    r"[\n\r\u2028\u2029…。！？；，、،؛؟۔•|]|</?(?:br|p|li|hr|div|h\d)\b[^<>]{0,200}>|[!?]+|\s[-–—]+\s|[()]"
    r"|(?<!\d)[.,:]|[.,:](?!\d)|&#?\w{2,8};(?P<entity>)|;"
    r"|\b(?:and|but|however|although|though|whereas|except|plus|also)\b|\s&\s"
    r"|\s(?-i:y|pero|e(?! ?mail)|et|und|aber|maar|ama|и|но|و?لكن|और|लेकिन|tapi)\s|।|但是",
    re.IGNORECASE,
)
_SPACE = re.compile(r"\s+")
_FIRST_WORD, _LAST_WORD = re.compile(r"\A\S*\s"), re.compile(r"\s\S*\Z")


def clause_of(text: str, opinion: Mapping[str, Any]) -> Bounds:
    """The characters of the opinion's clause. It may leave out an aspect named in another one.

    opinion: as in a line of results, or `quad.to_dict()`. Only its terms' offsets are read.
    """
    term = opinion.get("opinion") or opinion.get("aspect")
    if term is None:
        return _trimmed(text, 0, min(len(text), 2 * _REACH))
    start, end = max(0, term["start"] - _REACH), min(len(text), term["end"] + _REACH)
    if start and (cut := _FIRST_WORD.search(text[start : term["start"]])):
        start += cut.end()
    if end < len(text) and (cut := _LAST_WORD.search(text[term["end"] : end])):
        end = term["end"] + cut.start()
    for match in _BREAK.finditer(text, start, end):
        if match["entity"] is not None:
            continue
        if match.end() <= term["start"]:
            start = match.end()
        elif match.start() >= term["end"]:
            end = match.start()
            break
    return _trimmed(text, start, end)


def passage_of(text: str, opinion: Mapping[str, Any]) -> str:
    """The string to embed: the clause, after its aspect if that stands elsewhere.

    The terms stand between two FOCUS characters, as one clause may hold several opinions.
    """
    start, end = clause_of(text, opinion)
    terms = [term for term in (opinion.get("aspect"), opinion.get("opinion")) if term]
    parts: list[str] = []
    position = start
    for first, last in sorted((term["start"], term["end"]) for term in terms):
        if last <= start or first >= end:
            parts[:0] = ["", text[first:last] + " "]
        elif last > position:
            first = max(first, position)
            parts += [text[position:first], text[first:last]]
            position = last
    parts.append(text[position:end])
    return FOCUS.join(_SPACE.sub(" ", clean(part).text.replace(FOCUS, "")) for part in parts)


def _trimmed(text: str, start: int, end: int) -> Bounds:
    clause = text[start:end]
    start += len(clause) - len(clause.lstrip())
    return start, start + len(clause.strip())
