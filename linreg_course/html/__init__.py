"""What every kind of page shares: templates, maths, styles and scripts."""
