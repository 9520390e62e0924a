"""From raw text to what a model reads: tokens, sentences, windows and wordpieces."""
