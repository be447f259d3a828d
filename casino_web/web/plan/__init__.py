"""The planner: a trip for anyone, and ramps for a counter."""
