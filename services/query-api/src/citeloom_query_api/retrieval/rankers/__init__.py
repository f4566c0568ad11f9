"""Rankers mark candidates with signals and put them in order. They read no store."""
