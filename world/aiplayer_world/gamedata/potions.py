"""The game's potions by id. Slots have named them by id since 1.20.5, and no id has changed."""


def _brews(base: str, *kinds: str) -> tuple[str, ...]:
    return base, *(f"{kind}_{base}" for kind in kinds)


POTIONS = (
    *("water", "mundane", "thick", "awkward"),
    *_brews("night_vision", "long"),
    *_brews("invisibility", "long"),
    *_brews("leaping", "long", "strong"),
    *_brews("fire_resistance", "long"),
    *_brews("swiftness", "long", "strong"),
    *_brews("slowness", "long", "strong"),
    *_brews("turtle_master", "long", "strong"),
    *_brews("water_breathing", "long"),
    *_brews("healing", "strong"),
    *_brews("harming", "strong"),
    *_brews("poison", "long", "strong"),
    *_brews("regeneration", "long", "strong"),
    *_brews("strength", "long", "strong"),
    *_brews("weakness", "long"),
    "luck",
    *_brews("slow_falling", "long"),
    *("wind_charged", "weaving", "oozing", "infested"),
)
