"""Teaches a pipeline from a user's labels, and scores one against them."""
