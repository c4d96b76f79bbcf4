"""Characters, dates and words, whatever they are of."""
