"""`spacy-absa analyze`: from a file of reviews to their opinions."""


def analyze() -> None:
    """Find the opinions in a file of reviews."""
    raise NotImplementedError
