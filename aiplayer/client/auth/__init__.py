"""Online accounts: logging in, keeping the login, and proving it to a server."""
