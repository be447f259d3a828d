"""Shuffles that can be checked: the algorithm, the shoe that uses it, and the proof."""
