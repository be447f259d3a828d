"""The planner works out a trip for anyone, and ramps for a counter."""
