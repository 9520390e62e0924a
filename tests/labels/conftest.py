import json

import pytest

from spacy_absa.labels import read_labels


def in_words(golds):
    """Each text's tuples, with the words of the terms instead of their bounds."""
    return {
        gold.text: [
            (*(term and gold.text[slice(*term)] for term in pair[:2]), *filter(None, pair[2:4]))
            for pair in gold.pairs
        ]
        for gold in golds
    }


@pytest.fixture
def words():
    return in_words


@pytest.fixture
def read(tmp_path):
    """Reads a CSV file's text, or else records as JSON."""

    def read(content, **options):
        is_sheet = isinstance(content, str)
        path = tmp_path / ("labels.csv" if is_sheet else "labels.json")
        path.write_bytes((content if is_sheet else json.dumps(content)).encode())
        return read_labels(path, **options)

    return read
