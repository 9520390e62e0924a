"""The training reader. spaCy's own drops gold in `user_data` whenever it splits or copies a Doc."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from spacy_absa.datasets.docbins import read_docs
from spacy_absa.errors import AbsaError, missing_gold
from spacy_absa.gold import Gold
from spacy_absa.text.words import Words


def create_reader(
    path: Path | None, split_sentences: bool = False, limit: int = 0, require_aspects: bool = False
) -> Callable[[Language], Iterator[Example]]:
    """`spacy_absa.Corpus.v1`.

    split_sentences: make an example of each sentence, so that batches can be sorted by length.
        Use it for training only, since it drops the pairs that cross sentences.
    limit: read only this many Docs; 0 reads all.
    require_aspects: leave out the examples without an aspect, which teach `absa_polarity` nothing
        and would fill its batches.
    """
    if path is None:
        raise AbsaError("The config names no corpus. Set --paths.train and --paths.dev.")
    return partial(_read_examples, Path(path), split_sentences, limit, require_aspects)


def _read_examples(
    path: Path, split: bool, limit: int, require_aspects: bool, nlp: Language
) -> Iterator[Example]:
    read = kept = 0
    for doc in islice(read_docs(path, nlp.vocab), limit or None):
        sentences = sentences_of(Gold.from_doc(doc), nlp) if split else []
        references = [gold.to_doc(nlp) for gold in sentences] if len(sentences) > 1 else [doc]
        for reference in references:
            read += 1
            if not require_aspects or Gold.from_doc(reference).aspects():
                kept += 1
                yield Example(nlp.make_doc(reference.text), reference)
    if read and not kept:
        whose = f"{read} training examples in {path}"
        raise missing_gold(whose, "an aspect with a sentiment", "aspect_sentiments")


def sentences_of(gold: Gold, nlp: Language) -> list[Gold]:
    """Each sentence with the pairs inside it. A text with a pair that has no place stays whole."""
    if any(not pair.terms for pair in gold.pairs):
        return [gold]
    words = Words.of(nlp.make_doc(gold.text))
    bounds = pairwise([*words.find_sentence_starts(), len(words.tokens)])
    return [_cut(gold, int(words.offsets[a, 0]), int(words.offsets[b - 1, 1])) for a, b in bounds]


def _cut(gold: Gold, start: int, end: int) -> Gold:
    inside = [pair for pair in gold.pairs if all(start <= a and b <= end for a, b in pair.terms)]
    pairs = tuple(pair.moved(lambda term: (term[0] - start, term[1] - start)) for pair in inside)
    return replace(gold, text=gold.text[start:end], pairs=pairs, lost=0)
