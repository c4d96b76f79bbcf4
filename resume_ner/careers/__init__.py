"""From the spans of a career to its posts, under their full names."""
