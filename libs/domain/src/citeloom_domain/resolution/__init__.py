"""Entity resolution: which names stand for one entity."""
