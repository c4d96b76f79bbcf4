"""From text to spans, without torch."""
