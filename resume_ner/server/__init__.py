"""The HTTP service and its page: requests and options only."""
