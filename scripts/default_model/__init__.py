"""The steps that build the bundled model."""
