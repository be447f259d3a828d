"""Many rounds by the chart, or by the count. docs/planning.md explains the method."""
