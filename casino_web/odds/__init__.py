"""Exact odds, with NumPy: move values, house edges, charts, the coach and the simulator."""
