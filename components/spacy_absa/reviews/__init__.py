"""Tables of reviews in, and tables of opinions, summaries and reports out."""
