"""Orders that neither the parser nor a model has read: the plain part, a question, or nothing."""

from aiplayer.agent.agent import Agent
from aiplayer.agent.orders.commands import WhisperCommands, refuse
from aiplayer.jobs.task import Task
from aiplayer.planning.parser.fallback import plain_part
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.mentions import mentions


def without_model(commands: WhisperCommands, agent: Agent, task: Task, intent: Intent) -> None:
    said = None if intent.problem else mentions(task.text, agent.data)
    if part := said and plain_part(task.text, said, agent.data, agent.registry, guess=False):
        ask_about(commands, agent, task, part.order)
    else:
        refuse(agent, task, intent)


def ask_about(
    commands: WhisperCommands, agent: Agent, task: Task, order: Intent, cause: str = ""
) -> None:
    """The rest of the line may put the order off or restrict it, so it waits for a "yes"."""
    replies = agent.replies(task)
    question = replies.say("only_understood", goals=order.goals)
    agent.ask(
        task,
        replies.gap.join(filter(None, (cause, question))),
        lambda answer: commands.request(agent, answer, order),
    )
