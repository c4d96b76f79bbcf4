"""The `resume-ner` command: the only code that prints or exits."""
