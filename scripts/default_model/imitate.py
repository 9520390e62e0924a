"""Lets `spacy train --code` add a teacher's lessons to each step. `distil` writes them."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

import safetensors.torch
import spacy
import torch
from spacy.language import Language
from torch import Tensor, nn
from torch.nn import functional

from scripts.default_model.start import load_trainable
from spacy_absa.architectures.parts import trainable_head, transformer_of
from spacy_absa.errors import AbsaError
from spacy_absa.evaluation.comparison import extractor_of

Tensors = dict[str, Tensor]

# The loss on gold is a mean over sentences, and a full lesson holds about this many of mean length.
_LESSON_SENTENCES = 21
_REPORT_EVERY = 100
_FITTING_LESSONS = 100
_WORD_SCORES = 0.03


@spacy.registry.callbacks("imitate")
def create_imitation(
    teacher: str, lessons: str, per_step: int = 2, weight: float = 2.0, vectors: float = 0.5
) -> Callable[[Language, dict[str, Any]], None]:
    """For `training.before_update`. spaCy adds the gold's gradient to ours, and takes the step.

    weight: of the lessons, against the gold's 1.
    vectors: of a word's vector, against the 1 of the scores.
    """
    imitation, losses = None, []

    def before_update(nlp: Language, _: dict[str, Any]) -> None:
        nonlocal imitation
        # spaCy resolves the config before the student has weights.
        imitation = imitation or Imitation(nlp, load_trainable(teacher), Path(lessons), vectors)
        losses.append(imitation.backward(per_step, weight))
        if len(losses) % _REPORT_EVERY == 0:
            print(f"Loss on the lessons: {fmean(losses[-_REPORT_EVERY:]):.2f}")

    return before_update


class Imitation:
    """The student learns the teacher's scores and, through a linear map, its vectors."""

    def __init__(self, student: Language, teacher: Language, lessons: Path, vectors: float) -> None:
        ours, theirs = extractor_of(student), extractor_of(teacher)
        encoder, paths = transformer_of(ours.model), sorted(lessons.glob("*.safetensors"))
        if not (encoder and paths and ours.cfg["labels"] == theirs.cfg["labels"]):
            raise AbsaError(
                f"The student needs a transformer, its teacher's categories, and {lessons}."
            )
        self.encoder, self.device = encoder.module, encoder.device
        self.head, self.their_head = (trainable_head(p.model).module for p in (ours, theirs))
        self.their_head.eval()
        self.vectors = vectors
        self.lessons = self._read(paths)
        self._fit_map(list(islice(self.lessons, _FITTING_LESSONS)))

    def backward(self, count: int, weight: float) -> float:
        """Adds the gradient of some lessons to the student's, and returns a sentence's loss."""
        self.encoder.train()
        self.head.train()
        losses = [self._loss(lesson) for lesson in islice(self.lessons, count)]
        loss = torch.stack(losses).mean() / _LESSON_SENTENCES
        (weight * loss).backward()
        self.optimizer.step()
        self.optimizer.zero_grad()
        return loss.item()

    def _read(self, paths: list[Path]) -> Iterator[Tensors]:
        random = Random(0)
        while True:
            for path in random.sample(paths, len(paths)):
                lesson = safetensors.torch.load_file(path, device=str(self.device))
                yield lesson | {"words": lesson["words"].float()}

    def _encode(self, lesson: Tensors) -> Tensor:
        return lesson["pooling"] @ self.encoder(input_ids=lesson["ids"]).last_hidden_state

    @torch.no_grad()
    def _fit_map(self, lessons: list[Tensors]) -> None:
        """By ridge regression. A random map would undo what the student knows."""
        ours = torch.cat([self._encode(lesson)[lesson["mask"]] for lesson in lessons])
        theirs = torch.cat([lesson["words"][lesson["mask"]] for lesson in lessons])
        self.spread = theirs.std(dim=0)
        theirs, centred = theirs / self.spread, ours - ours.mean(dim=0)
        moments = centred.T @ centred
        ridge = 0.01 * moments.diag().mean() * torch.eye(len(moments), device=self.device)
        self.map = nn.Linear(ours.shape[1], theirs.shape[1], device=self.device)
        self.map.weight.copy_(torch.linalg.solve(moments + ridge, centred.T @ theirs).T)
        self.map.bias.copy_(theirs.mean(dim=0) - self.map.weight @ ours.mean(dim=0))
        self.optimizer = torch.optim.Adam(self.map.parameters(), lr=2e-4)

    def _loss(self, lesson: Tensors) -> Tensor:
        words, mask, conventions = self._encode(lesson), lesson["mask"], lesson["conventions"]
        with torch.no_grad():
            wanted = self.their_head(lesson["words"], mask, conventions)
        errors = self.map(words[mask]) - lesson["words"][mask] / self.spread
        scores = score_loss(self.head(words, mask, conventions), wanted, mask)
        return scores + self.vectors * errors.square().mean(dim=1).sum()


def score_loss(ours: Tensors, theirs: Tensors, mask: Tensor) -> Tensor:
    """How far the student's scores are from the teacher's, summed over the words.

    A word's sentiment is left out, since the teacher has not learnt named aspects.
    """
    cells = mask[:, :, None] & mask[:, None]
    logits, wanted = ours["horns"][cells], theirs["horns"][cells]
    entropy = partial(functional.binary_cross_entropy_with_logits, reduction="sum")
    loss = entropy(logits, wanted.sigmoid()) - entropy(wanted, wanted.sigmoid())
    for name in sorted({"categories", "requests"} & ours.keys() & theirs.keys()):
        # These are averaged over a pair before their softmax, which ignores a common shift.
        errors = (ours[name] - theirs[name])[mask]
        loss = loss + _WORD_SCORES * errors.var(dim=1, correction=0).sum()
    return loss
