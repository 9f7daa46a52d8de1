"""Finding, following and making way for other players."""
