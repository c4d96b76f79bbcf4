"""How the shipped clause model is built."""
