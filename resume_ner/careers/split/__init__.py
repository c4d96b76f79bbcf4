"""From spans to dated appointments."""
