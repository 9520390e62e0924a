"""`python -m spacy_absa` is the `spacy-absa` command."""

from spacy_absa.cli import main

if __name__ == "__main__":
    main()
