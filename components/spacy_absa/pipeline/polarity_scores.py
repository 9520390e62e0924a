"""Scores for the sentiment of given aspects. A gold aspect that got no sentiment is wrong."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_absa.gold import Gold
from spacy_absa.pairs import SENTIMENTS, Bounds

_VARIANT = "_adv"
_MOST_ASPECTS = 5


def score_polarity(results: Iterable[tuple[Mapping[Bounds, str], Gold]]) -> dict[str, Any]:
    """Scores each text's predicted sentiments, which are keyed by the aspect's characters.

    polarity_acc_by_aspects: accuracy in texts with 1 to 5 aspects, and with more ("6+").
    polarity_contrast: of the texts whose gold sentiments differ, the share whose predicted ones
        do too. It is 0 for a model that ignores the aspect.
    polarity_arts: the share of items that are right together with all of their variants, or
        None where the texts have no variants.
    """
    by_sentiment = {sentiment: PRFScore() for sentiment in SENTIMENTS}
    by_count: dict[int, list[bool]] = defaultdict(list)
    by_item: dict[str, list[bool]] = defaultdict(list)
    contrasts, has_variants = [], False
    for predicted, gold in results:
        truths = gold.aspects()
        guesses = {aspect: predicted[aspect] for aspect in truths if aspect in predicted}
        for sentiment, score in by_sentiment.items():
            sides = ({a for a, s in side.items() if s == sentiment} for side in (guesses, truths))
            score.score_set(*sides)
        right = [guesses.get(aspect) == truths[aspect] for aspect in truths] + [False] * gold.lost
        if right:
            by_count[min(len(right), _MOST_ASPECTS + 1)] += right
        if right and gold.id:
            by_item[gold.id.partition(_VARIANT)[0]] += right
            has_variants |= _VARIANT in gold.id
        if len(set(truths.values())) > 1:
            contrasts.append(len(set(guesses.values())) > 1)
    seen = {name: score for name, score in by_sentiment.items() if len(score)}
    return {
        "polarity_acc": _mean([right for own in by_count.values() for right in own]),
        "polarity_macro_f": _mean([score.fscore for score in seen.values()]),
        "polarity_per_type": {name: score.to_dict() for name, score in seen.items()},
        "polarity_acc_by_aspects": {
            f"{count}{'+' * (count > _MOST_ASPECTS)}": _mean(by_count[count])
            for count in sorted(by_count)
        },
        "polarity_contrast": _mean(contrasts),
        "polarity_arts": _mean([all(own) for own in by_item.values()]) if has_variants else None,
    }


def _mean(values: Sequence[float]) -> float | None:
    return sum(values) / len(values) if values else None


def _score_examples(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    pairs = ((example.predicted, Gold.from_doc(example.reference)) for example in examples)
    return score_polarity((_sentiments_of(gold.aspects(), doc), gold) for doc, gold in pairs)


def whole_tokens(doc: Doc, aspects: Iterable[Bounds]) -> dict[Bounds, Span]:
    """An aspect inside a token, as in "laptop;priced", is learnt and judged as the whole token."""
    spans = {bounds: doc.char_span(*bounds, alignment_mode="expand") for bounds in aspects}
    return {bounds: span for bounds, span in spans.items() if span}


def _sentiments_of(aspects: Iterable[Bounds], doc: Doc) -> dict[Bounds, str]:
    judged = {(r.aspect.start, r.aspect.end): r.sentiment for r in doc._.aspect_sentiments}
    places = {bounds: (own.start, own.end) for bounds, own in whole_tokens(doc, aspects).items()}
    return {bounds: judged[place] for bounds, place in places.items() if place in judged}


def make_polarity_scorer() -> Callable[..., dict[str, Any]]:
    """`spacy_absa.polarity_scorer.v1`."""
    return _score_examples
