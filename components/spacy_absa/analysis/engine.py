"""Reviews in, results out: what the command line, Python, Spark and the server all run."""

from collections.abc import Generator, Iterable, Iterator, Sized
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy_absa import bundled
from spacy_absa.analysis.chunks import chunks_of, read_ahead
from spacy_absa.analysis.journal import BUNDLED
from spacy_absa.analysis.models import Models
from spacy_absa.analysis.prediction import Predictor
from spacy_absa.analysis.recent import Memory, Recent
from spacy_absa.analysis.routing import AUTO, Job, Router
from spacy_absa.analysis.tasks import Task
from spacy_absa.analysis.workers import Pool, usable_cores
from spacy_absa.errors import AbsaError
from spacy_absa.loading import fingerprint
from spacy_absa.results.lines import Result
from spacy_absa.results.reviews import Review

if TYPE_CHECKING:
    from spacy.language import Language

# Each worker holds its own copy of spaCy and of the model.
MAX_DEFAULT_WORKERS = 8
# With fewer reviews and characters than these, a worker takes longer to start than to work.
REVIEWS_PER_WORKER, CHARACTERS_PER_WORKER = 100, 200_000


class Engine:
    """It checks its options at once, loads a model when a review needs it, and keeps it.

    One thread at a time may use it.

    model: a pipeline, or its name or folder. By default, the bundled one for each language.
    topics: `Topics`, names with descriptions, or the path of a list.
    language: see `Router`.
    workers: processes that run the model. 1 is this one; None suits the cores and the input.
    threads: the most that the model may use in this process. By default, the usable cores.
    owns_process, loaded: see `Models`.
    """

    def __init__(
        self,
        model: "str | Path | Language | None" = None,
        *,
        threshold: float | None = None,
        topics: Any = None,
        language: str = AUTO,
        workers: int | None = 1,
        threads: int | None = None,
        gpu_id: int = -1,
        owns_process: bool = False,
        loaded: dict[str, Predictor] | None = None,
    ) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise AbsaError(f"The threshold is {threshold}. Give a score from 0 to 1.")
        if workers is not None and workers < 1:
            raise AbsaError(f"--workers is {workers}. Give 1 or more, or leave it out.")
        if gpu_id >= 0 and (workers or 1) > 1:
            raise AbsaError("One process keeps a GPU busy. Leave out --workers or --gpu-id.")
        if topics is not None:
            from spacy_absa.meaning.topics import Topics

            topics = Topics.of(topics)
        self._router = Router(language, has_own_model=model is not None)
        self._workers = 1 if gpu_id >= 0 else workers
        threads = threads or min(usable_cores(), MAX_DEFAULT_WORKERS)
        loaded = {} if loaded is None else loaded
        self._models = Models(model, threshold, topics, threads, gpu_id, owns_process, loaded)
        self._memory = Memory()
        self._pool = Pool(only_bundled=model is None)

    @property
    def topics(self) -> dict[str, str]:
        """The names of the user's topics, with their descriptions."""
        return self._models.topics.descriptions if self._models.topics else {}

    @property
    def language(self) -> str | None:
        """The code of the language that was named, if one was."""
        return self._router.language

    @property
    def has_own_model(self) -> bool:
        return self._models.own is not None

    def origin(self) -> dict[str, object]:
        """What decides the results, besides the input. What is left at its default is None."""
        own: Any = self._models.own
        bundled_ones = (fingerprint(bundled.FOLDER / name) for name in bundled.MODELS)
        return {
            "model": fingerprint(own) if own else " ".join([BUNDLED, *bundled_ones]),
            "threshold": self._models.threshold,
            "list of topics": [list(topic) for topic in self.topics.items()] or None,
            "language": self.language,
        }

    def load(self) -> None:
        """Load now what the first review would wait for, or raise why that fails."""
        self._models([Task("The screen is great.", self._router.usual_model)])

    @contextmanager
    def head_start(self) -> Iterator[None]:
        """Lets a first worker import spaCy while this process opens the input."""
        is_free = self._models.owns_process and self._workers != 1 and usable_cores() > 1
        with closing(self._pool):
            self._pool.grow(int(is_free and not self.has_own_model))
            yield

    def run(
        self, reviews: Iterable[Review], *, main_language: str | None = None
    ) -> Generator[Result, None, None]:
        """One result for each review, in order and in bounded memory."""
        jobs = self.route(reviews, main_language=main_language)
        return self.complete(list(jobs) if isinstance(reviews, Sized) else jobs)

    def route(
        self, reviews: Iterable[Review], *, main_language: str | None = None
    ) -> Iterator[Job]:
        """The first half of `run`, which needs no model, and which any thread may call.

        main_language: where a text goes that is too short to tell. By default, with the others.
        """
        return self._router(reviews, main_language)

    def complete(self, jobs: Iterable[Job]) -> Generator[Result, None, None]:
        """The second half of `run`. No job's result depends on the other jobs."""
        # Whoever holds all the jobs already does not wait for the first result.
        first = max(len(jobs), 1) if isinstance(jobs, Sized) else 1
        jobs, workers = iter(jobs), self._workers
        if workers is None:
            cores = min(usable_cores(), MAX_DEFAULT_WORKERS)
            ahead = read_ahead(jobs, cores * REVIEWS_PER_WORKER if cores > 1 else 0, Job.size)
            characters = sum(len(job.review["text"]) for job in ahead)
            earned = max(len(ahead) // REVIEWS_PER_WORKER, characters // CHARACTERS_PER_WORKER)
            workers, jobs = min(earned, cores) or 1, chain(ahead, jobs)
        recent = Recent(self._memory)
        batches = map(recent.begin, chunks_of(jobs, Job.size, workers=workers, first=first))
        if workers > 1 or self._pool:
            answered = self._pool.predict(batches, self._models, workers=workers)
        else:
            answered = ((batch, self._models(batch.tasks)) for batch in batches)
        with closing(answered):
            for batch, found in answered:
                yield from recent.finish(batch, found)
