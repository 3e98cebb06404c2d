"""Runs a page's cells: in the reader's browser, and at build time for the default data.

The site ships this folder as the package `linreg_runner`, so it imports nothing of linreg_course.
"""
