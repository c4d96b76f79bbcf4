"""Careers as a researcher's tables: by person, by year and by office."""
