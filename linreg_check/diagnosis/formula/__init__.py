"""Make one slip in the formula: diagnosis where there is no code of the student's to read."""
