"""The edges that one paper's evidence gives: to its people, methods and data sets, and to what it cites."""
