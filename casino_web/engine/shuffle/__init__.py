"""Shuffles can be checked. This package has the algorithm, the shoe that uses it, and the proof."""
