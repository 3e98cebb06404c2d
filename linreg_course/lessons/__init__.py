"""Running a lesson, to make its notebook."""
