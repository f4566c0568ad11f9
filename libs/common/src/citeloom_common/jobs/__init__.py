"""Jobs: the durable record of each piece of accepted work."""
