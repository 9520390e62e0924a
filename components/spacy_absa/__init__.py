"""Aspect-based sentiment analysis for spaCy."""
