"""This room has the course, the guides, the drills and today's ten."""
