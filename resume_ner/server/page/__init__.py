"""The recruiter's page. The browser keeps the records, and sends them with each request."""
