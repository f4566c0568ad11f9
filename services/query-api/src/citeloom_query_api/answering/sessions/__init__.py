"""A reader's questions, insights and reading list."""
