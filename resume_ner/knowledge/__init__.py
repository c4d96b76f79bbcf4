"""What is known beforehand: places, bodies, titles, surnames and degrees."""
