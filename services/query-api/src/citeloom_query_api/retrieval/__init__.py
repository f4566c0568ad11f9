"""The one retrieval layer under search, recall, Ask and chat.

    scope       what may be found: the library, a user's memory or both, and the filters
    query/      a query's keywords, times and embeddings
    names/      the entities and papers that a text names
    retrievers/ find candidates: the vector index proposes them, and the graph confirms them
    rankers/    mark candidates with signals; a score is the weighted sum of those in `signals`
    packer      the best candidates as a block for a prompt, within a token budget

`search` and `recall` are the two pipelines that join these. A new kind of item needs a class in `candidates`, a
retriever that adds it to the pool, a ranker, and a label in the packer.
"""
