"""Mixes people's labels with ours, on real feedback and on our own texts."""

from dataclasses import replace
from enum import Enum
from functools import cache, partial
from pathlib import Path
from random import Random

from scripts.command import run
from scripts.default_model import feedback, sources, typed
from scripts.default_model.pool import as_people_type, choose, remix
from spacy_absa.datasets.docbins import blank_pipeline, write_docbin
from spacy_absa.gold import Gold
from spacy_absa.labels import read_labels


class Stage(str, Enum):
    TEACHER = "teacher"
    STUDENT = "student"
    FEEDBACK = "feedback"


# How often each part is in the mix, where that is not once. Our labels would drown people's.
_TIMES: dict[Stage, dict[str, float]] = {
    Stage.TEACHER: {"DMASTE": 1.4, "feedback": 0.5, "reviews": 0.7, "texts": 0.65, "written": 0.65}
    | {"remixed": 0, "lists": 0.4, "named": 0},
    Stage.STUDENT: {"DMASTE": 2, "feedback": 0.5, "written": 1.5, "named": 2},
    Stage.FEEDBACK: {"written": 2, "named": 0.6},
}
_NAMED_PER_CORPUS = 2100
_LISTS = 700
_HEADINGS = {"positive": ("Pros:", "Pros -", "+", "Liked:", ""), "negative": ("Cons:", "-", "")}


def mix(
    output: Path,
    stage: Stage = Stage.FEEDBACK,
    licences: sources.Licences = sources.Licences.ANY,
    seed: int = 0,
) -> None:
    random = Random(seed)
    parts = {
        name: repeat(golds, _TIMES[stage].get(name, 1), random)
        for name, golds in labelled_parts(random, licences).items()
    }
    print(", ".join(f"{name}: {len(golds):,}" for name, golds in parts.items()))
    train = [as_people_type(gold, random) for golds in parts.values() for gold in golds]
    dev = [*feedback.labelled("dev"), *feedback.written("dev")]
    dev += [gold for source in sources.DMASTE for gold in source.read("dev")]
    random.shuffle(dev)
    for name, golds in (("train.spacy", train), ("dev.spacy", dev)):
        print(f"{name}: {write_docbin(golds, output / name, blank_pipeline())}")


def labelled_parts(random: Random, licences: sources.Licences) -> dict[str, list[Gold]]:
    """The sentences that may be trained on."""
    open_only = licences == sources.Licences.OPEN
    kept = partial(sources.without_leaks, held_out=held_out_keys())
    written = kept(feedback.written("train"))
    return {
        "DMASTE": kept(gold for source in sources.DMASTE for gold in source.read("train")),
        "feedback": kept(feedback.labelled("train", open_only=open_only)),
        "reviews": [] if open_only else kept(sources.labelled_reviews()),
        "texts": kept(read_labels(sources.OWN / "texts.csv")),
        "written": written,
        "remixed": random.sample(remixed := remix(written, random), len(remixed) // 3),
        "lists": _lists(written, random),
        "named": [
            gold
            for source in sources.NAMED_ASPECTS
            if source.open_licence or not open_only
            for gold in choose(kept(source.read("train")), _NAMED_PER_CORPUS, random)
        ],
    }


@cache
def held_out_keys() -> set[str]:
    """Of all that the model is tuned or scored on."""
    reviews = (text for split in ("dev", "test") for text, _ in feedback.fabsa_reviews(split))
    own = (*feedback.labelled("dev"), *feedback.written("dev"), *feedback.labelled("requests"))
    # The empty key is that of every text that is only emoji.
    return sources.keys_of([*sources.held_out_texts(), *own, *map(Gold, reviews)]) - {""}


def repeat(golds: list[Gold], times: float, random: Random) -> list[Gold]:
    """A fraction of a time is a sample."""
    whole, rest = divmod(round(times * len(golds)), len(golds) or 1)
    return whole * golds + random.sample(golds, rest)


def _lists(golds: list[Gold], random: Random) -> list[Gold]:
    """Lists of short verdicts and of bare aspects, which take their opinion from the heading."""
    aspects = [Gold(g.text[slice(*p.aspect)]) for g in golds for p in g.pairs if p.aspect]
    short = [gold for gold in golds if len(gold.pairs) == 1 and len(gold.text.split()) <= 4]
    lists = []
    for side in random.choices(list(_HEADINGS), k=_LISTS):
        verdicts = [gold for gold in short if gold.pairs[0].sentiment == side]
        choices = random.choices([aspects, verdicts], k=random.randint(1, 3))
        whole, *others = (replace(random.choice(pool), id=None) for pool in choices)
        for other in others:
            whole = typed.join(whole, ", ", other)
        heading = random.choice(_HEADINGS[side])
        lists.append(typed.join(Gold(heading), " ", whole) if heading else whole)
    return lists


if __name__ == "__main__":
    run(mix)
