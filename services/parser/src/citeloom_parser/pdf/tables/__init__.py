"""Finding tables on a page, and reading them as grids of cells."""
