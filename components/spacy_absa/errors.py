"""The error for a problem that the user can fix."""

ADD_BUNDLED = 'For the bundled one: nlp.add_pipe("absa_quads", source=spacy.load("spacy_absa"))'


class AbsaError(ValueError):
    """Names the cause and the fix. The command line prints it without a traceback."""
