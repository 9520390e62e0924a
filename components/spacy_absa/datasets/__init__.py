"""Corpus and annotation formats, and the training reader."""
