"""The path search, and its moves between whole cells."""
