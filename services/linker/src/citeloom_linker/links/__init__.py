"""The edges that one paper's evidence gives: to its people, methods and datasets, and to what it cites."""
