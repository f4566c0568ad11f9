"""Files that a process loads from outside the package: models, programs and the user's vocabulary."""
