"""Who is in the class: tables, rosters, gradebooks, and what each LMS does."""
