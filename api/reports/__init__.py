"""The report as people read it: a page, a table in the terminal, and spreadsheets."""
