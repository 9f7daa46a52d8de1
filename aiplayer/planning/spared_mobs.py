"""The kinds of mob that the bot does not attack."""

# Somebody, or somebody's: never struck, whatever it does.
NEVER_STRUCK = frozenset(
    {
        *("player", "villager", "wandering_trader", "trader_llama", "armor_stand", "mannequin"),
        *("iron_golem", "snow_golem", "copper_golem", "allay", "happy_ghast", "cat"),
    }
)
# These may be pets, so no order sets the bot on them. It may still fend off a wild one.
NEVER_ORDERED_KILLED = NEVER_STRUCK.union(
    ("wolf", "parrot", "horse", "donkey", "mule", "llama", "camel", "axolotl")
)
