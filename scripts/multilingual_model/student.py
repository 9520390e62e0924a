"""One step of training: the labels, the English teacher, and the meaning of the sentence."""

import re
from collections.abc import Sequence

import numpy as np
import torch
from spacy.language import Language
from torch import Tensor, nn

from scripts.multilingual_model.lessons import Lesson
from scripts.multilingual_model.teacher import EnglishTeacher, end_to_end, fit_linear, mean_words
from spacy_absa.architectures.batches import convention_features, position_mask, unpad
from spacy_absa.architectures.parts import trainable_head, transformer_of
from spacy_absa.evaluation.comparison import extractor_of
from spacy_absa.text.pieces import pooling_matrix

TEACHER_WEIGHT, MEANING_WEIGHT = 15.0, 6.0
# Each layer learns this much as fast as the one above it.
_LAYER_DECAY = 0.9
_HEAD_RATE = 3.0
# Losses are summed, so a batch of a few sentences counts for less. This is a full one's usual norm.
_CLIP = 500.0


class Student:
    """Trains a pipeline's torch modules directly, since two of the losses fall on its words.

    samples: English batches, on which a new head and the map to the meanings are first fitted.
    """

    def __init__(
        self,
        nlp: Language,
        teacher: EnglishTeacher,
        samples: Sequence[Sequence[Lesson]],
        *,
        new_head: bool,
    ) -> None:
        self._pipe, self._teacher = extractor_of(nlp), teacher
        shim = transformer_of(self._pipe.model)
        assert shim, "the config names a transformer"
        self._encoder, self._head = shim.module, trainable_head(self._pipe.model).module
        self._to_meaning = self._start(samples, new_head)
        self._weights = [
            *((name, own) for name, own in self._encoder.named_parameters() if own.requires_grad),
            *self._head.named_parameters(),
            *self._to_meaning.named_parameters(),
        ]
        groups = [{"params": [own], "scale": self._scale(name)} for name, own in self._weights]
        self._optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)

    def step(self, batch: Sequence[Lesson], learn_rate: float) -> np.ndarray:
        """Returns the three losses, each summed over its sentences."""
        self._head.train()
        words = self._words(batch)
        losses = [self._label_loss(batch, words), torch.zeros(()), torch.zeros(())]
        if rows := [row for row, lesson in enumerate(batch) if lesson.is_english]:
            losses[1] = self._teacher.loss(self._head, words[rows], [batch[r].window for r in rows])
        if rows := [row for row, lesson in enumerate(batch) if lesson.meaning is not None]:
            found = self._to_meaning(mean_words(words[rows], [batch[r].window for r in rows]))
            wanted = torch.stack([torch.as_tensor(batch[row].meaning) for row in rows])
            losses[2] = (1 - nn.functional.cosine_similarity(found, wanted)).sum()
        (losses[0] + TEACHER_WEIGHT * losses[1] + MEANING_WEIGHT * losses[2]).backward()
        nn.utils.clip_grad_norm_([own for _, own in self._weights], _CLIP)
        for group in self._optimizer.param_groups:
            group["lr"] = learn_rate * group["scale"]
        self._optimizer.step()
        self._optimizer.zero_grad()
        return np.array([loss.item() for loss in losses])

    def _words(self, batch: Sequence[Lesson]) -> Tensor:
        """(windows, positions, width)"""
        pieces = [lesson.pieces for lesson in batch]
        pooling = pooling_matrix([lesson.window for lesson in batch], pieces)
        ids = torch.as_tensor(np.stack([own.ids for own in pieces]))
        return torch.as_tensor(pooling) @ self._encoder(input_ids=ids).last_hidden_state

    def _label_loss(self, batch: Sequence[Lesson], words: Tensor) -> Tensor:
        """The component's own loss, which numpy computes, with its gradient attached."""
        windows = [lesson.window for lesson in batch]
        features = {"mask": position_mask(windows), **convention_features(windows)}
        outputs = self._head(words, **{k: torch.as_tensor(v) for k, v in features.items()})
        scores = {name: own.detach().numpy() for name, own in outputs.items()}
        loss, gradients = self._pipe.batch_loss(unpad(scores, windows), [x.gold for x in batch])
        padded = {name: np.zeros_like(own) for name, own in scores.items()}
        for views, own in zip(unpad(padded, windows), gradients, strict=True):
            for name, gradient in own.items():
                views[name][...] = gradient
        carrier = torch.stack([(outputs[k] * torch.as_tensor(padded[k])).sum() for k in padded])
        return loss + (carrier - carrier.detach()).sum()

    @torch.no_grad()
    def _start(self, samples: Sequence[Sequence[Lesson]], new_head: bool) -> nn.Linear:
        words, targets, means = [], [], []
        for batch in samples:
            own, windows = self._words(batch), [lesson.window for lesson in batch]
            words.append(end_to_end(own, windows))
            targets.append(self._teacher.targets(windows))
            means.append(mean_words(own, windows))
        self._teacher.measure_spread(torch.cat(targets))
        if new_head:
            self._teacher.start(self._head, torch.cat(words), torch.cat(targets))
        meanings = torch.stack([torch.as_tensor(x.meaning) for batch in samples for x in batch])
        # At the length of a word's vector, Adam's steps suit the map as they do the head.
        return fit_linear(torch.cat(means), meanings * meanings.shape[1] ** 0.5)

    def _scale(self, name: str) -> float:
        if layer := re.search(r"\blayer\.(\d+)\.", name):
            return _LAYER_DECAY ** (self._encoder.config.num_hidden_layers - 1 - int(layer[1]))
        return _HEAD_RATE
