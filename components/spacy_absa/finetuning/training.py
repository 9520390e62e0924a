"""The training loop: `nlp.update` on a short schedule, checked against the held-out part."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, cycle, islice, repeat

from spacy.language import Language
from spacy.training import Example
from thinc.api import warmup_linear
from thinc.types import FloatsXd

from spacy_absa.architectures.parts import trainable_head
from spacy_absa.datasets.batching import create_batcher
from spacy_absa.datasets.reader import sentences_of
from spacy_absa.evaluation.comparison import compare, extractor_of
from spacy_absa.evaluation.scores import score
from spacy_absa.finetuning.rehearsal import in_learnt_terms
from spacy_absa.finetuning.stopping import Stopping
from spacy_absa.gold import Gold
from spacy_absa.pipeline.extractor import Extractor
from spacy_absa.pipeline.optimizer import FusedAdam

BATCH_SENTENCES = 16
_ROUNDS = 10
# These come first, and have no rehearsal.
_OWN_ROUNDS = 2
_EPOCHS, _FEWEST_EPOCHS = 10, 3
_FEWEST_STEPS, _ENOUGH_STEPS = 80, 500
# A head that starts from nothing needs this many times as long.
_FROM_SCRATCH = 3
# The learning rate is this over the encoder's width: 1e-4 for MiniLM, 5e-5 for a base model.
_RATE_BY_WIDTH = 0.04
_CATEGORY_RATE = 10.0


class _Optimizer(FusedAdam):
    """AdamW that moves the categories faster, since they may be new while the rest is trained."""

    def __call__(
        self, key: tuple[int, str], weights: FloatsXd, gradient: FloatsXd, *, lr_scale: float = 1.0
    ) -> tuple[FloatsXd, FloatsXd]:
        factor = _CATEGORY_RATE if key[1].startswith("categories.") else 1.0
        return super().__call__(key, weights, gradient, lr_scale=lr_scale * factor)


def make_examples(nlp: Language, golds: Sequence[Gold]) -> list[Example]:
    """One for each sentence, so that batches can be sorted by length."""
    sentences = (sentence for gold in golds for sentence in sentences_of(gold, nlp))
    return [Example(nlp.make_doc(gold.text), gold.to_doc(nlp)) for gold in sentences]


def count_steps(n_examples: int, *, epochs: int | None, is_new: bool) -> int:
    """By default, more epochs for a few examples and fewer for very many."""
    batches = math.ceil(n_examples / BATCH_SENTENCES)
    if epochs is not None:
        return epochs * batches
    usual = min(max(_EPOCHS * batches, _FEWEST_STEPS), _ENOUGH_STEPS)
    return max(usual * (_FROM_SCRATCH if is_new else 1), _FEWEST_EPOCHS * batches)


def train(
    nlp: Language,
    examples: Sequence[Example],
    held_out: Sequence[Gold],
    *,
    steps: int,
    notify: Callable[[str], object],
    rehearsed: Sequence[Gold] = (),
) -> None:
    """Trains the extractor alone, and leaves it with the weights of the round that is kept.

    rehearsed: each step also takes a batch of these, once the user's way of marking is learnt.
    """
    extractor = extractor_of(nlp)
    others = [name for name in nlp.pipe_names if name != extractor.name]
    rates = warmup_linear(_learn_rate(extractor), steps // 10, steps)
    optimizer = _Optimizer(rates, L2=0.01, grad_clip=1.0)
    batches, old_golds = _endless_batches(examples), cycle(rehearsed)
    stopping = Stopping(n_labels=sum(len(gold.pairs) for gold in held_out))
    rounds = min(_ROUNDS, steps)
    kept, weights = 0, b""
    for number in range(1, rounds + 1):
        losses: dict[str, float] = {}
        size = steps * number // rounds - steps * (number - 1) // rounds
        due = list(islice(old_golds, size * BATCH_SENTENCES)) if number > _OWN_ROUNDS else []
        repeated = create_batcher(BATCH_SENTENCES)(make_examples(nlp, in_learnt_terms(nlp, due)))
        for batch in islice(batches, size):
            nlp.update(batch + next(repeated, []), sgd=optimizer, losses=losses, exclude=others)
            optimizer.step_schedules()
        progress = f"Round {number} of {rounds}: loss {losses[extractor.name] / size:.2f}"
        if not held_out:
            notify(progress)
            continue
        tally = score(compare(nlp, held_out)).triplets
        exact, overlap = tally.score("exact").fscore, tally.score("overlap").fscore
        notify(f"{progress}, held-out F1 {100 * exact:.1f} exact, {100 * overlap:.1f} overlap")
        # In the first half the learning rate is high, and scores swing with it.
        if number > rounds // 2 and stopping.keeps((exact + overlap) / 2):
            kept, weights = number, extractor.model.to_bytes()
        if stopping.is_done:
            break
    if 0 < kept < number:
        notify(f"Keeping round {kept}, since the later ones were clearly worse.")
        extractor.model.from_bytes(weights)


def _endless_batches(examples: Sequence[Example]) -> Iterator[list[Example]]:
    return chain.from_iterable(map(create_batcher(BATCH_SENTENCES), repeat(examples)))


def _learn_rate(extractor: Extractor) -> float:
    return _RATE_BY_WIDTH / trainable_head(extractor.model).cfg["width"]
