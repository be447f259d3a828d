"""The course, the guides and the drills."""
