"""What a message, a text or a JSON record asserts and names, read with no language model."""
