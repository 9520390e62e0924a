"""What the base model says about other subjects, which training repeats so as not to forget it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from spacy.language import Language

from spacy_absa.annotations import records_of
from spacy_absa.evaluation.comparison import extractor_of
from spacy_absa.gold import Gold, pairs_of
from spacy_absa.meaning.embedder import embed
from spacy_absa.meaning.encoders import embed_in, filled
from spacy_absa.pairs import Pair
from spacy_absa.pipeline.scorers import match_by_overlap
from spacy_absa.text.languages import language_of

# Model-written sentences of our own, one a line.
_TEXTS = Path(__file__).with_name("rehearsal.txt")
# On the user's own subject, the user's labels must decide.
_NEAREST_SHARE = 0.15
_SAMPLE = 500
_FAINTEST = 0.1


def rehearsal_golds(
    nlp: Language, golds: Sequence[Gold], *, most: int, seed: int, keep_categories: bool
) -> list[Gold]:
    """Our texts as `nlp` labels them, without those that lie nearest to the user's."""
    random, texts = Random(seed), _TEXTS.read_text("utf-8").splitlines()
    texts = random.sample(texts, min(len(texts), round(most / (1 - _NEAREST_SHARE))))
    own = random.sample([gold.text for gold in golds], min(len(golds), _SAMPLE))
    nearness = embed(texts) @ embed_in(own, filled(list(map(language_of, own)))).mean(axis=0)
    far = np.argsort(nearness)[: round(len(texts) * (1 - _NEAREST_SHARE))]
    labelled = [
        Gold(doc.text, pairs_of(records_of(doc)), marks_requests=True)
        for doc in nlp.pipe(texts[index] for index in sorted(far))
    ]
    return [_as_certain(gold, keep_categories) for gold in labelled]


def in_learnt_terms(nlp: Language, golds: Sequence[Gold]) -> list[Gold]:
    """The same opinions, in the words that `nlp` would now mark for them, where it sees them.

    So rehearsal keeps what is an opinion, and leaves it to the user's labels where a term ends.
    """
    extractor = extractor_of(nlp)
    usual, extractor.threshold = extractor.threshold, _FAINTEST
    docs = list(nlp.pipe(gold.text for gold in golds))
    extractor.threshold = usual
    return [_moved_to(pairs_of(records_of(d)), gold) for d, gold in zip(docs, golds, strict=True)]


def _moved_to(guesses: Sequence[Pair], gold: Gold) -> Gold:
    pairs, surest = list(gold.pairs), sorted(guesses, key=lambda pair: -pair.score)
    for guess, own in match_by_overlap(surest, gold.pairs).items():
        pairs[own] = pairs[own]._replace(aspect=surest[guess].aspect, opinion=surest[guess].opinion)
    return replace(gold, pairs=tuple(pairs))


def _as_certain(gold: Gold, keep_categories: bool) -> Gold:
    pairs = (
        pair._replace(score=1.0, category=pair.category if keep_categories else None)
        for pair in gold.pairs
    )
    return replace(gold, pairs=tuple(pairs))
