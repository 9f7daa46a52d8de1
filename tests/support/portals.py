"""Changes of dimension."""


def change_dimension(bot, with_owner=True):
    """Teleports the bot between the Overworld and the Nether, to the same coordinates."""
    world = bot.client.world
    other = "the_nether" if bot.report.dimension == "overworld" else "overworld"
    for player in [bot.sandbox.player(bot.name), *[bot.owner] * with_owner]:
        bot.sandbox.teleport(player.name, player.motion.position, other)
    bot.until(lambda: bot.agent.actor.world is not world)
