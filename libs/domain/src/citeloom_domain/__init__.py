"""Pure logic about text, papers and memory. Nothing here reaches a store, the network or a model."""
