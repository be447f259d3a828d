"""Blackjack is one state machine, which asks a rules object whatever differs between tables."""
