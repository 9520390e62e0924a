"""A Doc's text, several times as fast as `Doc.text`, which makes an object of every token."""

from spacy.attrs import ORTH, SPACY
from spacy.tokens import Doc


def text_of(doc: Doc) -> str:
    strings = doc.vocab.strings
    rows = doc.to_array([ORTH, SPACY]).tolist()
    return "".join([strings[word] + " " if space else strings[word] for word, space in rows])
