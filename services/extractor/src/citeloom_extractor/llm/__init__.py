"""What a language model reads in a source, and how much of that the source bears out."""
