"""The chests that an owner has allowed."""
