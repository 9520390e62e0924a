"""What the base model says about other subjects, which training repeats so as not to forget it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from spacy.language import Language

from spacy_absa.annotations import records_of
from spacy_absa.gold import Gold, pairs_of
from spacy_absa.meaning.embedder import embed
from spacy_absa.meaning.encoders import embed_in, filled
from spacy_absa.text.languages import language_of

# Model-written sentences of our own, one a line.
_TEXTS = Path(__file__).with_name("rehearsal.txt")
# On the user's own subject, the user's labels must decide.
_NEAREST_SHARE = 0.15
_SAMPLE = 500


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


def _as_certain(gold: Gold, keep_categories: bool) -> Gold:
    pairs = (
        pair._replace(score=1.0, category=pair.category if keep_categories else None)
        for pair in gold.pairs
    )
    return replace(gold, pairs=tuple(pairs))
