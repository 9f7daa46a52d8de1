"""Showing text that a server, a player or the model wrote."""


def one_line(text: str) -> str:
    """Without its line breaks and terminal escapes."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())
