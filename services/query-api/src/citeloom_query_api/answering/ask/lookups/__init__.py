"""The look-ups that turn the graph into sentences, one for each intent."""
