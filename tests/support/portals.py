"""Changes of dimension, which the sandbox does not make by itself."""


def change_dimension(bot):
    """As a proxy does it, on the same connection. The land stays as it is."""
    level, world = bot.sandbox.level, bot.client.world
    bot.server_end.reconfigure()
    level.dimension = "the_nether" if level.dimension == "overworld" else "overworld"
    bot.until(lambda: bot.agent.actor.world is not world)
