"""What a paper contributes, uses and reports."""
