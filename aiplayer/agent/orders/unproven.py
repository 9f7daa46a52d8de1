"""An owner whose whisper is not heeded is in the game, and may never look at the terminal."""

from aiplayer.agent.agent import Agent
from aiplayer.client.client import Client
from aiplayer.client.events import Whisper
from aiplayer.planning.parser.words.text import language_of


def explain_unproven_whispers(agent: Agent, client: Client) -> None:
    """The answer goes to the real player of that name, once, so a forger gains nothing by it."""

    def explain(whisper: Whisper) -> None:
        if agent.owners.spelling_of(whisper.sender):
            replies = agent.replies_in(language_of(whisper.text))
            client.body.whisper(whisper.sender, replies.say("unproven_whisper", bot=client.name))

    client.events.unproven_whisper.append(explain)
