"""Reading MyST, and rewriting it as the plain Markdown of a notebook."""
