"""This package forecasts a trip or a bet ramp.

A trip starts from the chances of one round (`round_odds.py`). From those, `flat.py` and
`progression.py` carry the chance of every bankroll from round to round. So the trip itself is not
sampled, and its rounds are taken to be independent. A ramp is worked out in `counter.py`.
"""
