"""Whose mistake it was."""


class ProtocolError(Exception):
    """The peer broke the protocol. Bad bytes raise this and nothing else."""


class LocalError(Exception):
    """We asked for something that the protocol cannot carry."""


class UnsupportedVersion(ValueError):
    """A release or protocol number that we do not speak."""
