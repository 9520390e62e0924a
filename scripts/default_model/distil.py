"""Has the teacher read sentences, labelled or not, and stores its vector for each word."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
import safetensors.numpy
from spacy.language import Language
from torch import Tensor, nn
from transformers import AutoTokenizer

from scripts.command import run
from scripts.default_model import feedback, mix, sources, typed
from scripts.default_model.pool import as_people_type
from scripts.default_model.start import load_trainable
from spacy_absa.architectures.onnx_bridge import equal_lengths, graph_inputs
from spacy_absa.architectures.parts import trainable_head
from spacy_absa.evaluation.comparison import extractor_of
from spacy_absa.export.optimize import optimize
from spacy_absa.gold import Gold
from spacy_absa.text.languages import language_of
from spacy_absa.text.pieces import PieceTokenizer, pad

_MAX_CHARACTERS = 240
# One app has 40,000 reviews, which say the same few things.
_PER_CORPUS = {"threads-reviews": 12_000}
_CHUNK = 10_000
_LESSON_PIECES = 384


def distil(
    teacher: Path,
    output: Path,
    student: str = "sentence-transformers/all-MiniLM-L6-v2",
    licences: sources.Licences = sources.Licences.ANY,
    seed: int = 0,
) -> None:
    """Writes a folder of lessons for the student encoder: 2.5 GB per 100,000 sentences."""
    texts = sentences(Random(seed), licences)
    serialized = AutoTokenizer.from_pretrained(student).backend_tokenizer.to_str()
    tokenizer = PieceTokenizer(serialized, max_pieces=_LESSON_PIECES)
    write_lessons(vector_pipeline(teacher, texts), texts, tokenizer, output)


def sentences(random: Random, licences: sources.Licences) -> list[str]:
    """Distinct and shuffled."""
    open_only, held_out = licences == sources.Licences.OPEN, mix.held_out_keys()
    golds = [gold for part in mix.labelled_parts(random, licences).values() for gold in part]
    pooled = sources.to_pool(open_only=open_only, named_aspects=False)
    raw = {source.name: [gold.text for gold in source.read("train")] for source in pooled}
    raw |= feedback.raw_texts(open_only=open_only)
    for name, texts in raw.items():
        chosen = random.sample(texts, min(len(texts), _PER_CORPUS.get(name, len(texts))))
        english = (Gold(text) for text in chosen if language_of(text) in ("en", None))
        golds += sources.without_leaks(english, held_out)
    short = (gold for gold in golds if 0 < len(gold.text.strip()) <= _MAX_CHARACTERS)
    distinct = list({typed.detokenize(gold).text.lower(): gold for gold in short}.values())
    random.shuffle(distinct)
    return [as_people_type(gold, random).text for gold in distinct]


class _Vectors(nn.Module):
    """In the place of a head, it gives out the head's input."""

    def forward(self, words: Tensor) -> dict[str, Tensor]:
        return {"words": words}


def vector_pipeline(teacher: Path, texts: Sequence[str]) -> Language:
    """The teacher's encoder in int8, which reads several times as fast."""
    nlp = load_trainable(teacher)
    head = trainable_head(extractor_of(nlp).model)
    head.build_head = _Vectors
    head.build({})
    optimize(nlp, texts)
    return nlp


def write_lessons(
    teacher: Language, texts: Sequence[str], student: PieceTokenizer, output: Path
) -> None:
    output.mkdir(parents=True, exist_ok=True)
    for earlier in output.glob("*.safetensors"):
        earlier.unlink()
    for start in range(0, len(texts), _CHUNK):
        chunk = texts[start : start + _CHUNK]
        for number, lesson in enumerate(_lessons(teacher, chunk, student)):
            safetensors.numpy.save_file(lesson, output / f"{start}-{number}.safetensors")
        print(f"Read {start + len(chunk):,} of {len(texts):,} sentences.")


def _lessons(
    teacher: Language, texts: Sequence[str], student: PieceTokenizer
) -> Iterator[dict[str, np.ndarray]]:
    """The student's input for sentences of one length, with the teacher's vectors."""
    predictions = extractor_of(teacher).predict(map(teacher.make_doc, texts))
    read = [item for prediction in predictions for item in prediction]
    pieces = [student(window) for window, _ in read]
    for indices in equal_lengths(pieces, _LESSON_PIECES):
        inputs = graph_inputs([read[i][0] for i in indices], [pieces[i] for i in indices])
        yield inputs | {"words": pad([read[i][1]["words"] for i in indices]).astype(np.float16)}


if __name__ == "__main__":
    run(distil)
