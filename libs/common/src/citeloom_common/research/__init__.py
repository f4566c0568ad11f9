"""What the linker, the critic and the API share about methods, results and citations."""
