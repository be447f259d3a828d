"""What several rooms' pages are made of: fields, choices of table, charts and plots."""
