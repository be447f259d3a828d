"""The course, the guides, the drills and today's ten."""
