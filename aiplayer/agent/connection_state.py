"""How the bot stands with its server, in one word."""

from typing import Literal

from aiplayer.agent.agent import Agent


def link_of(agent: Agent) -> Literal["joining", "playing", "silent", "lost"]:
    """The actor is no sign of play: it stays while the bot is cut off, and while it rejoins."""
    client, actor = agent.client, agent.actor
    if agent.closed:
        return "lost"
    if client is None or actor is None:
        return "joining"
    if client.silent:
        return "silent"
    return "playing" if actor.world is client.world else "joining"
