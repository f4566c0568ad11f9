"""`citeloom memory import`: chat transcripts from other programs, sent as episodes."""
