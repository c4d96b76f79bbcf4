"""The line model: it gives each line of a resume its role, and each character its field."""
