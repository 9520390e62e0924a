"""What the workflows of project.yml run besides spaCy and spacy-absa."""
