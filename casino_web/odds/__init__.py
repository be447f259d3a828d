"""This package works out exact odds with NumPy, for the charts, the coach and the simulator.

The names listed here are the supported interface. The modules behind them may change.
"""

from casino_web.odds.bots import chart_move, expected_return, move_values

__all__ = ["chart_move", "expected_return", "move_values"]
