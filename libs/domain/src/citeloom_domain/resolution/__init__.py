"""Entity resolution: which names stand for one entity.

`clusters` is the frame, and `library` and `memory` are its two policies. Each policy gives the frame its members, the
pairs that rules or a model have matched, and the user's edits as constraints. Every result depends on the evidence as a
whole, and never on the order in which it arrived.
"""
