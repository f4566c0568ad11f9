"""In-text citations, each tied to its entry and its sentence."""
