"""Blackjack: one state machine, and the rules that it asks."""
