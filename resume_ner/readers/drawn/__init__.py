"""PDF and docx in the order of drawing."""
