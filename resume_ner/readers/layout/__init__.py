"""From pieces of text on a page to lines in the order that the eye reads them."""
