"""Several rooms' pages are made of these parts: choices of table, rules, charts and plots."""
