"""One-ASQP's quad F1 when its two heads were trained apart, each with an encoder of its own.

    python benchmarks/separate_heads.py HORNS CATEGORIES corpus/restaurant-acos/test.spacy

One knows no categories and the other no pairs, so dev cannot choose: give each run's model-last.
"""

import argparse
from pathlib import Path
from typing import Any

from spacy.language import Language

from spacy_absa.datasets.docbins import read_gold
from spacy_absa.gold import Gold, pairs_of
from spacy_absa.loading import load_pipeline
from spacy_absa.pipeline.scorers import score_quads


def score_together(horns: Language, categories: Language, golds: list[Gold]) -> dict[str, Any]:
    """Decodes the first pipeline's horns with the second's categories."""
    finder: Any = horns.get_pipe("absa_quads")
    namer: Any = categories.get_pipe("absa_quads")
    if finder.labels != namer.labels:
        raise SystemExit("The pipelines have different categories. Train both on one corpus.")
    docs = [horns.make_doc(gold.text) for gold in golds]
    predictions = finder.predict(docs)
    for found, named in zip(predictions, namer.predict(docs), strict=True):
        for (_, scores), (_, others) in zip(found, named, strict=True):
            scores["categories"] = others["categories"]
    finder.set_annotations(docs, predictions)
    return score_quads(zip((pairs_of(doc._.quads) for doc in docs), golds, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("horns", type=Path, help="trained with loss.category_weight 0")
    parser.add_argument("categories", type=Path, help="trained with loss.horns_weight 0")
    parser.add_argument("docbin", type=Path)
    arguments = parser.parse_args()
    pipelines = map(load_pipeline, (arguments.horns, arguments.categories))
    scores = score_together(*pipelines, golds=read_gold(arguments.docbin))
    for name in ("quads_f", "triplets_f", "category_acc"):
        print(f"{name}: {100 * (scores[name] or 0):.1f}")


if __name__ == "__main__":
    main()
