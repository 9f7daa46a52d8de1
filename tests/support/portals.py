"""Changes of dimension."""


def change_dimension(bot, with_owner=True):
    """Teleports the bot between the Overworld and the Nether, to the same coordinates."""
    world = bot.client.world
    other = "the_nether" if bot.report.dimension == "overworld" else "overworld"
    for player in [bot.sandbox.player(bot.name), *[bot.owner] * with_owner]:
        bot.sandbox.teleport(player.name, player.motion.position, other)
    bot.until(lambda: bot.agent.actor.world is not world)


def arrive(practice, dimension):
    practice.until(lambda: practice.world.dimension == dimension and practice.client.ready)


def portal(x, y, z, prefix=""):
    """Commands for a lit portal of the least size, from that corner eastwards."""
    frame = f"fill {x - 1} {y - 1} {z} {x + 2} {y + 3} {z} obsidian"
    return f"{prefix}{frame}\n{prefix}fill {x} {y} {z} {x + 1} {y + 2} {z} nether_portal[axis=x]"
