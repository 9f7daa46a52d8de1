"""The language model: what it is sent, the call, and what that costs."""
