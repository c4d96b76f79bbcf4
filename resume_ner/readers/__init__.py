"""From files and bytes to lines of text, with what the page shows of them."""
