"""Each format of workbook, as the text that its cells show."""
