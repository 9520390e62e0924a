"""Trains the multilingual pipeline on a CPU."""

import time
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from pathlib import Path
from random import Random

import numpy as np
from spacy.language import Language
from spacy.training import Example
from spacy.util import fix_random_seed, load_config, load_model_from_config

from scripts.command import run
from scripts.corpora import ROOT
from scripts.default_model.start import load_trainable
from scripts.multilingual_model import mix
from scripts.multilingual_model.labelled import Sentence
from scripts.multilingual_model.lessons import Lesson, batches_of, lessons_of
from scripts.multilingual_model.student import Student
from scripts.multilingual_model.teacher import EnglishTeacher
from spacy_absa.datasets.docbins import write_docbin
from spacy_absa.files import replacing_folder
from spacy_absa.finetuning.base import is_pipeline
from spacy_absa.gold import Gold

Step = tuple[float, list[Lesson]]
"""A batch, after the share of the training that comes before it."""

CONFIG = ROOT / "configs" / "multilingual-model.cfg"
BATCH_PIECES = 420
_SAMPLE = 1500
_WARM_UP = 0.03
_REPORT_EVERY = 100
_SAVE_EVERY = 600


def train(
    start: Path,
    english: Path,
    output: Path,
    teacher: str = "spacy_absa",
    epochs: int = 3,
    english_per_epoch: int = 20_000,
    minutes: float = float("inf"),
    learn_rate: float = 2e-4,
    seed: int = 0,
) -> None:
    """start: the encoder that `prune` wrote, or a multilingual pipeline to go on training.

    english: the DocBin that the teacher was last trained on.
    minutes: the most to spend on steps. The learning rate then falls with the clock.
    """
    fix_random_seed(seed)
    random = Random(seed)
    others, pool = mix.other_languages(), mix.english(english)
    random.shuffle(pool)
    print(f"{len(others):,} sentences in other languages, and {len(pool):,} in English")
    is_new = not is_pipeline(str(start))
    nlp = new_pipeline(start, [s.gold for s in others]) if is_new else load_trainable(start)
    sample = (x for x in lessons_of(nlp, pool[-_SAMPLE:]) if x.meaning is not None)
    batches = batches_of(sample, pieces=BATCH_PIECES, random=random)
    student = Student(nlp, EnglishTeacher(load_trainable(teacher)), batches, new_head=is_new)
    endless = cycle(pool)
    steps = (
        ((epoch + done) / epochs, batch)
        for epoch in range(epochs)
        for done, batch in one_epoch(nlp, others, islice(endless, english_per_epoch), random)
    )
    fit(nlp, student, steps, output, learn_rate=learn_rate, minutes=minutes)
    write_docbin(mix.dev_texts(), output.parent / "dev.spacy", nlp)


def new_pipeline(encoder: Path, golds: Sequence[Gold]) -> Language:
    overrides = {"components.absa_quads.model.encoder.name": str(encoder)}
    nlp = load_model_from_config(load_config(CONFIG, overrides), auto_fill=True)
    kinds = {(gold.convention, pair.category): gold for gold in golds for pair in gold.pairs}
    nlp.initialize(lambda: [Example(nlp.make_doc(g.text), g.to_doc(nlp)) for g in kinds.values()])
    return nlp


def one_epoch(
    nlp: Language, others: Iterable[Sentence], english: Iterable[Sentence], random: Random
) -> list[Step]:
    typed = [s._replace(gold=mix.as_people_type(s.gold, random)) for s in others]
    batches = batches_of(lessons_of(nlp, [*typed, *english]), pieces=BATCH_PIECES, random=random)
    return [((index + 0.5) / len(batches), batch) for index, batch in enumerate(batches)]


def fit(
    nlp: Language,
    student: Student,
    steps: Iterable[Step],
    output: Path,
    *,
    learn_rate: float,
    minutes: float,
) -> None:
    start, seen = time.monotonic(), 0
    losses, counts = np.zeros(3), np.zeros(3)
    for step, (share, batch) in enumerate(steps, 1):
        spent = (time.monotonic() - start) / 60
        done = max(share, spent / minutes)
        if done >= 1:
            break
        losses += student.step(
            batch, learn_rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        )
        counts += np.sum([(True, x.is_english, x.meaning is not None) for x in batch], axis=0)
        seen += len(batch)
        if step % _REPORT_EVERY == 0:
            means = " ".join(f"{loss:.3f}" for loss in losses / np.maximum(counts, 1))
            print(f"Step {step}, {share:.0%}, {spent:.1f} minutes: losses {means}", flush=True)
            losses, counts = np.zeros(3), np.zeros(3)
        if step % _SAVE_EVERY == 0:
            _save(nlp, output)
    _save(nlp, output)
    print(f"Trained on {seen:,} sentences")


def _save(nlp: Language, output: Path) -> None:
    with replacing_folder(output) as folder:
        nlp.to_disk(folder)


if __name__ == "__main__":
    run(train)
