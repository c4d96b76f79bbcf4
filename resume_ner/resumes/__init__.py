"""From a whole resume to its experiences and sections."""
