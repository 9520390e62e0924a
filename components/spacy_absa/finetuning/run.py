"""One fine-tuning, from checked gold to an optimised pipeline and its scores."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from spacy.language import Language
from spacy.util import fix_random_seed

from spacy_absa.analysis.one_model import bundled_model
from spacy_absa.analysis.routing import main_language
from spacy_absa.errors import AbsaError
from spacy_absa.evaluation.comparison import categories_in, compare, extractor_of
from spacy_absa.evaluation.scores import Scores, score
from spacy_absa.export.optimize import optimize
from spacy_absa.export.restore import restore
from spacy_absa.files import replacing_folder
from spacy_absa.finetuning.base import initialize, is_pipeline, new_pipeline, set_categories
from spacy_absa.finetuning.holdout import FEWEST_REVIEWS, hold_out
from spacy_absa.finetuning.rehearsal import rehearsal_golds
from spacy_absa.finetuning.threshold import choose_threshold, forget_tuning
from spacy_absa.finetuning.training import BATCH_SENTENCES, count_steps, make_examples, train
from spacy_absa.gold import Gold
from spacy_absa.labels.problems import count
from spacy_absa.loading import load_pipeline, use_gpu
from spacy_absa.pipeline.quads import QuadExtractor
from spacy_absa.pipeline.scorers import MATCHES


@dataclass(frozen=True)
class Outcome:
    """The scores of the base, if it is a pipeline, and of what was written.

    held_out: how many texts they were taken on. With none, they are of the texts trained on.
    """

    before: Scores | None
    after: Scores
    held_out: int

    @property
    def worse(self) -> list[str]:
        """Which of exact and overlap F1 fell."""
        old, new = self.before and self.before.triplets, self.after.triplets
        return [m for m in MATCHES if old and new.score(m).fscore < old.score(m).fscore]


def finetune(
    golds: Sequence[Gold],
    output: Path,
    *,
    base: str | None = None,
    language: str | None = None,
    epochs: int | None = None,
    seed: int = 0,
    gpu_id: int = -1,
    rehearse: bool | None = None,
    notify: Callable[[str], object],
) -> Outcome:
    """Trains on the gold. `output` is replaced only once the new pipeline is whole.

    rehearse: also train on what the base says about other subjects, so as to forget less.
        By default only the bundled models do, since the texts are English.
    """
    if not any(gold.pairs for gold in golds):
        raise AbsaError("No review has an opinion, so there is nothing to learn. Label some.")
    with replacing_folder(output) as folder:
        if gpu_id >= 0:
            use_gpu(gpu_id)
        encoder = None if is_pipeline(base) else base
        if encoder and rehearse:
            raise AbsaError(f"{encoder} knows no opinions to rehearse. Leave out --rehearse.")
        if encoder:
            is_english = main_language(gold.text for gold in golds) == "en"
            nlp = new_pipeline(encoder, language=language or ("en" if is_english else "xx"))
        else:
            nlp = load_pipeline(base or bundled_model((g.text for g in golds), language, notify))
        if base and language and nlp.lang not in (language, "xx"):
            raise AbsaError(
                f'The pipeline to start from is for the language "{nlp.lang}". For "{language}", '
                "name an encoder that knows it with --base."
            )
        taught, held_out = hold_out(golds, seed=seed)
        examples = make_examples(nlp, taught)
        steps = count_steps(len(examples), epochs=epochs, is_new=bool(encoder))
        rehearsed = []
        if rehearse or (rehearse is None and base is None):
            most, keep = steps * BATCH_SENTENCES, not categories_in(golds)
            rehearsed = rehearsal_golds(nlp, taught, most=most, seed=seed, keep_categories=keep)
        fix_random_seed(seed)
        if encoder:
            before = None
            initialize(nlp, examples, encoder=encoder)
        else:
            before = score(compare(nlp, held_out or taught))
            restore(nlp)
            _adopt_categories(nlp, golds, notify)
        forget_tuning(nlp)
        notify(_plan(taught, held_out))
        train(nlp, examples, held_out, steps=steps, notify=notify, rehearsed=rehearsed)
        notify("Optimising.")
        optimize(nlp, [gold.text for gold in taught])
        choose_threshold(nlp, held_out)
        after = score(compare(nlp, held_out or taught))
        _describe(nlp, output, base=base, n_texts=len(taught))
        nlp.to_disk(folder)
    return Outcome(before, after, len(held_out))


def _adopt_categories(
    nlp: Language, golds: Sequence[Gold], notify: Callable[[str], object]
) -> None:
    extractor, categories = extractor_of(nlp), categories_in(golds)
    if categories and isinstance(extractor, QuadExtractor):
        set_categories(extractor, categories)
    elif categories:
        notify(f"{extractor.name} has no categories, so those of the labels are not learnt.")


def _plan(taught: Sequence[Gold], held_out: Sequence[Gold]) -> str:
    training = f"Training on {count(len(taught), 'text')}"
    if held_out:
        return f"{training}, with {len(held_out):,} held out."
    return f"{training}. Holding some out takes {FEWEST_REVIEWS} reviews with an opinion."


def _describe(nlp: Language, output: Path, *, base: str | None, n_texts: int) -> None:
    """Gives the pipeline a name of its own, which `spacy package` makes the package's."""
    name = re.sub(r"[^a-z0-9]+", "_", output.resolve().name.lower()).strip("_")
    origin = "the bundled model" if base is None else Path(base).name
    nlp.meta.pop("performance", None)
    nlp.meta.update(
        name=name or "finetuned",
        version="0.0.0",
        description=f"Fine-tuned by spacy-absa from {origin}, on {count(n_texts, 'text')}.",
    )
