"""Formats whose text flows in the order that it is written: HTML, Markdown, RTF and ODT."""
