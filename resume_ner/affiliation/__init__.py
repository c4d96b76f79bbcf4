"""Who worked where, under what, and with whom."""
