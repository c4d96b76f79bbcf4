"""Careers that are told in sentences or as a dated list: biographies and officials' records."""
