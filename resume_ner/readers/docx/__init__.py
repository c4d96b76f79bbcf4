"""Word documents: the flow of text is laid out roughly, so that floating boxes find their place."""
