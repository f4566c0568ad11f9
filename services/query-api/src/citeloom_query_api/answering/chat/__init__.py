"""Chat: a model's reply to a turn, from what is recalled and the last turns of its session."""
