"""This room has the course, its guides, practice, the drills, the checkout and today's ten."""
