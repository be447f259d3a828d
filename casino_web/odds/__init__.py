"""Exact odds, with NumPy: move values, house edges, charts, the coach and the simulator.

The names listed here are the supported interface. The modules behind them may change.
"""

from casino_web.odds.bots import chart_move, expected_return, move_values

__all__ = ["chart_move", "expected_return", "move_values"]
