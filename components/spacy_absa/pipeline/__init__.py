"""The spaCy components and their scorers. Nothing here imports torch."""
