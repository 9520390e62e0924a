"""Gold to DocBins and back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training.corpus import walk_corpus
from spacy.vocab import Vocab

from spacy_absa.errors import AbsaError
from spacy_absa.files import replacing_file
from spacy_absa.gold import Gold


@dataclass
class Tally:
    """What a conversion wrote.

    unaligned: labels with a term that starts or ends inside a token.
    lost: labels that point at no text.
    """

    texts: int = 0
    labels: int = 0
    unaligned: int = 0
    lost: int = 0

    def __str__(self) -> str:
        return (
            f"{self.texts:,} texts, {self.labels:,} labels. {self.unaligned:,} do not align with "
            f"tokens and {self.lost:,} point at no text; these count as missed."
        )


def blank_pipeline(language: str = "en") -> Language:
    """A pipeline that tokenises as ours do, and needs no further package."""
    if language == "xx":
        return _blank(language, "spacy_absa.MultilingualTokenizer.v1")
    try:
        defaults = spacy.util.get_lang_class(language).default_config
    except ImportError as error:
        raise AbsaError(f'spaCy has no language "{language}". Use a code such as en.') from error
    if defaults["nlp"]["tokenizer"]["@tokenizers"] == "spacy.Tokenizer.v1":
        return _blank(language, "spacy_absa.ReviewTokenizer.v1")
    try:
        return spacy.blank(language)
    except ImportError:
        # spaCy's segmenters for Japanese, Korean, Thai and Vietnamese are packages of their own.
        return blank_pipeline("xx")


def _blank(language: str, tokenizer: str) -> Language:
    return spacy.blank(language, config={"nlp": {"tokenizer": {"@tokenizers": tokenizer}}})


def write_docbin(golds: Iterable[Gold], path: Path, nlp: Language) -> Tally:
    """Writes nothing unless all of the gold could be read."""
    tally = Tally()
    docbin = DocBin(attrs=["ORTH"], store_user_data=True)
    for gold in golds:
        docbin.add(gold.to_doc(nlp))
        tokens = nlp.make_doc(gold.text)
        tally.texts += 1
        tally.labels += len(gold.pairs) + gold.lost
        tally.lost += gold.lost
        tally.unaligned += sum(
            any(tokens.char_span(*term) is None for term in pair.terms) for pair in gold.pairs
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing_file(path) as draft:
        docbin.to_disk(draft)
    return tally


def read_docs(path: Path, vocab: Vocab) -> Iterator[Doc]:
    """The Docs of a DocBin, or of every DocBin in a folder."""
    if not path.exists():
        raise AbsaError(f"{path} does not exist. Make it with `spacy-absa convert`.")
    for file in walk_corpus(path, ".spacy"):
        yield from DocBin().from_disk(file).get_docs(vocab)


def read_gold(path: Path) -> list[Gold]:
    return [Gold.from_doc(doc) for doc in read_docs(path, Vocab())]
