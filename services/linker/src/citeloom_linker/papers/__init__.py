"""One paper for each work, whether the library holds it or only cites it."""
