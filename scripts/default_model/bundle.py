"""Puts an optimised pipeline into the package, as the model that it ships."""

import shutil
from pathlib import Path

import spacy

from scripts.command import run
from scripts.corpora import ROOT
from spacy_absa.files import replacing_folder


def bundle(model: Path) -> None:
    nlp = spacy.load(model, exclude=["vocab"])
    nlp.config["paths"].update(train=None, dev=None)
    nlp.config["initialize"]["after_init"] = nlp.config["training"]["before_update"] = None
    nlp.meta.pop("performance", None)
    nlp.meta.update(
        name="absa_reviews",
        version="2.1.0",
        spacy_version=">=3.8.0,<3.9.0",
        description="Opinions in English reviews. See docs/model.md for data, scores and limits.",
    )
    package = ROOT / "components" / "spacy_absa"
    with replacing_folder(package / "default_model") as folder:
        nlp.to_disk(folder)
    # `spacy info` looks for it beside the module.
    shutil.copy(package / "default_model" / "meta.json", package)


if __name__ == "__main__":
    run(bundle)
