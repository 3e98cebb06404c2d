"""The page on which a person marks written answers and settles the review list."""
