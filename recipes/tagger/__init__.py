"""The shipped tagger: a small student of a teacher that reads BERT."""
