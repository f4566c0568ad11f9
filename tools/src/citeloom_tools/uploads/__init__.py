"""`citeloom add`: finds files, pairs them with catalogue entries, and uploads what the server lacks."""
