"""The error for a problem that the user can fix."""

ADD_BUNDLED = 'For the bundled one: nlp.add_pipe("absa_quads", source=spacy.load("spacy_absa"))'


class AbsaError(ValueError):
    """Names the cause and the fix. The command line prints it without a traceback."""


def missing_gold(examples: str, label: str, extension: str) -> AbsaError:
    """examples: how many, and whose. extension: where on a Doc such a label is set."""
    return AbsaError(
        f"None of the {examples} has {label}. Make them with `spacy-absa convert`, or set "
        f"doc._.{extension} and save with DocBin(store_user_data=True), and read them with "
        "spacy_absa.Corpus.v1."
    )
