"""This package reads numbers, cards and names as people type them."""
