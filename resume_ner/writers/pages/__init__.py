"""What the web pages share: their templates, their two languages and their style."""
