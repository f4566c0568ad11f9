"""Text as a store or a server will take it."""


def storable(text: str) -> str:
    """With a question mark for each half of a surrogate pair, such as a cut emoji or a byte of a legacy encoding."""
    return text.encode(errors="replace").decode()
