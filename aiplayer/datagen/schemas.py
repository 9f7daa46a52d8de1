"""Compiles minecraft-data's protocol.json files into the schemas that `protocol` bundles."""

import json
import lzma
from collections.abc import Callable
from pathlib import Path
from typing import Any

from aiplayer.datagen.sources import LAST_LISTED, RELEASES, PinnedRelease, Sources
from aiplayer_protocol.overlays import apply_overlays
from aiplayer_protocol.schema import adopt_ids, components, field, packet, remove
from aiplayer_protocol.versions import Schema


def write_schemas(sources: Sources, out: Path) -> None:
    """Writes one `<protocol>.json.xz` into `out` for each release."""
    out.mkdir(parents=True, exist_ok=True)
    for release in RELEASES:
        listed = release if release.listed else LAST_LISTED
        schema = mended_schema(sources.minecraft_data.parents[1], listed)
        if not release.listed:
            apply_overlays(schema, listed.protocol, release.protocol)
            adopt_ids(schema, _registries(sources, release, schema))
        text = json.dumps(schema, separators=(",", ":"))
        (out / f"{release.protocol}.json.xz").write_bytes(lzma.compress(text.encode()))


def _registries(sources: Sources, release: PinnedRelease, schema: Schema) -> dict[str, list[str]]:
    found = {}
    for registry in ("particle_type", "attribute"):
        entries = sources.minestom(release, registry)
        found[registry] = sorted(entries, key={n: e["id"] for n, e in entries.items()}.__getitem__)
    # Minestom's data does not list the item components.
    kinds = list(schema["types"]["SlotComponentType"][1]["mappings"].values())
    kinds.insert(kinds.index("lock"), "sulfur_cube_content")
    return {**found, "data_component_type": kinds}


def mended_schema(minecraft_data: Path, release: PinnedRelease) -> Schema:
    """`minecraft_data` is the folder of the npm package."""
    schema = upstream_schema(minecraft_data, release.name)
    for mend in (_borders_may_move_for_long, *_MENDS.get(release.protocol, ())):
        mend(schema)
    return schema


def upstream_schema(minecraft_data: Path, name: str) -> Schema:
    """One version's schema in our form, with minecraft-data's faults still in it."""
    data = minecraft_data / "minecraft-data" / "data"
    paths = json.loads((data / "dataPaths.json").read_bytes())["pc"]
    source = data / paths[name]["protocol"] / "protocol.json"
    return _flatten(json.loads(source.read_bytes()))


def _flatten(upstream: dict[str, Any]) -> Schema:
    """One table of types, and for each state and direction a list of (id, name, type)."""
    types = {name: type_ for name, type_ in upstream.pop("types").items() if type_ != "native"}
    packets: dict[str, Any] = {}
    for state, directions in upstream.items():
        for direction, namespace in directions.items():
            local = namespace["types"]
            ids, bodies = (part["type"][1] for part in local.pop("packet")[1])
            packets.setdefault(state, {})[direction] = [
                (int(number, 0), name, local.pop(bodies["fields"][name], bodies["fields"][name]))
                for number, name in ids["mappings"].items()
            ]
            for name, type_ in local.items():
                if not name.startswith("packet_") and types.setdefault(name, type_) != type_:
                    raise ValueError(f"minecraft-data defines the type {name} in two ways")
    templates = {name: type_ for name, type_ in types.items() if _is_template(type_)}
    types = {name: type_ for name, type_ in types.items() if name not in templates}
    return {"types": _expand(types, templates), "packets": _expand(packets, templates)}


def _is_template(type_: Any) -> bool:
    return bool(type_[0] == "switch" and type_[1]["compareTo"] == "$compareTo")


def _expand(node: Any, templates: dict[str, Any]) -> Any:
    """Writes out each use of a switch that takes the field to compare as a parameter."""
    match node:
        case [str(name), {"compareTo": key}] if name in templates:
            return ["switch", _expand(templates[name][1], templates) | {"compareTo": key}]
        case list() | tuple():
            return [_expand(item, templates) for item in node]
        case dict():
            return {key: _expand(value, templates) for key, value in node.items()}
    return node


# Where minecraft-data differs from the game's own codecs and registries. An item component has
# no length prefix, so one that is misdescribed loses the whole window that holds it.


def _particles_have_their_own_ids(schema: Schema) -> None:
    """Upstream lists the particles of the next release."""
    body = packet(schema, "world_particles")
    schema["types"]["Particle"] = ["container", [field(body, "particleId"), field(body, "data")]]


def _explosion_sound_is_written_out(schema: Schema) -> None:
    field(packet(schema, "explosion"), "sound")["type"] = "ItemSoundEvent"


def _knockback_is_in_doubles(schema: Schema) -> None:
    field(packet(schema, "explosion"), "playerKnockback")["type"] = ["option", "vec3f64"]


def _no_recipe_adds_a_banner_pattern(schema: Schema) -> None:
    """The kind that is too many shifts the ids of all cooking recipes."""
    recipe = field(packet(schema, "declare_recipes"), "recipes")["type"][1]["type"]
    mapper = field(recipe, "type")["type"][1]
    kinds = [kind for kind in mapper["mappings"].values() if "banneraddpattern" not in kind]
    mapper["mappings"] = dict(enumerate(kinds))


def _potions_have_no_name(schema: Schema) -> None:
    remove(components(schema)["potion_contents"], "customName")


def _food_holds_whole_effects(schema: Schema) -> None:
    effect = field(components(schema)["food"], "effects")["type"][1]["type"]
    field(effect, "effect")["type"] = "ItemPotionEffect"


def _food_leaves_nothing(schema: Schema) -> None:
    remove(components(schema)["food"], "usingConvertsTo")


def _food_may_leave_an_item(schema: Schema) -> None:
    field(components(schema)["food"], "usingConvertsTo")["type"] = ["option", "Slot"]


def _model_data_is_a_number(schema: Schema) -> None:
    components(schema)["custom_model_data"] = "varint"


def _filtered_pages_have_a_flag(schema: Schema) -> None:
    page = schema["types"]["ItemWrittenBookPage"]
    field(page, "filteredContent")["type"] = ["option", "anonymousNbt"]


def _components_refer_by_id(schema: Schema) -> None:
    """26.1 no longer lets a component name a registry entry, or only a tag of them."""
    layouts = components(schema)
    for name in ("instrument", "provides_trim_material", "jukebox_playable"):
        _flag, either = layouts[name][1]
        layouts[name] = either["type"][1]["fields"]["true"]
    for name in (
        "damage_type",
        "chicken/variant",
        "chicken/sound_variant",
        "zombie_nautilus/variant",
    ):
        layouts[name] = "varint"
    layouts["damage_resistant"] = layouts["provides_banner_patterns"] = "IDSet"
    field(layouts["blocks_attacks"], "bypassedBy")["type"] = ["option", "IDSet"]


def _ranges_may_be_open(schema: Schema) -> None:
    matcher = field(schema["types"]["ItemBlockProperty"], "value")["type"][1]
    for bound in matcher["fields"]["false"][1]:
        bound["type"] = ["option", "string"]


def _matchers_hold_their_test(schema: Schema) -> None:
    matchers = field(schema["types"]["DataComponentMatchers"], "partialMatchers")["type"][1]
    fields = [{"name": "type", "type": "varint"}, {"name": "test", "type": "anonymousNbt"}]
    matchers["type"] = ["container", fields]


def _matchers_name_their_registry(schema: Schema) -> None:
    matchers = field(schema["types"]["DataComponentMatchers"], "partialMatchers")["type"][1]
    matchers["type"][1].insert(0, {"name": "isPredicateType", "type": "bool"})


def _painting_sizes_are_varints(schema: Schema) -> None:
    for side in ("width", "height"):
        field(schema["types"]["EntityMetadataPaintingVariant"], side)["type"] = "varint"


def _bees_have_a_type(schema: Schema) -> None:
    bee = field(components(schema)["bees"], "bees")["type"][1]["type"]
    bee[1].insert(0, {"name": "type", "type": "varint"})


def _list_order_precedes_the_hat(schema: Schema) -> None:
    actions = field(packet(schema, "player_info"), "action")["type"][1]["flags"]
    actions[-2:] = "update_list_order", "update_hat"


def _borders_may_move_for_long(schema: Schema) -> None:
    for name in ("initialize_world_border", "world_border_lerp_size"):
        field(packet(schema, name), "speed")["type"] = "varlong"


def _clicks_give_their_length(schema: Schema) -> None:
    click = schema["types"]["packet_common_custom_click_action"]
    field(click, "nbt")["type"] = ["sized", "anonOptionalNbt"]


_COMPONENTS = (_filtered_pages_have_a_flag, _ranges_may_be_open)
_FIRST_COMPONENTS = (
    *_COMPONENTS,
    _no_recipe_adds_a_banner_pattern,
    _potions_have_no_name,
    _food_holds_whole_effects,
)
_SINCE_769 = (*_COMPONENTS, _list_order_precedes_the_hat)
_SINCE_770 = (*_SINCE_769, _matchers_hold_their_test, _painting_sizes_are_varints)
_SINCE_771 = (*_SINCE_770, _clicks_give_their_length)
_SINCE_773 = (*_SINCE_771, _bees_have_a_type)
_SINCE_774 = (*_SINCE_773, _matchers_name_their_registry)
_MENDS: dict[int, tuple[Callable[[Schema], None], ...]] = {
    765: (_particles_have_their_own_ids, _explosion_sound_is_written_out),
    766: (*_FIRST_COMPONENTS, _food_leaves_nothing),
    767: (*_FIRST_COMPONENTS, _food_may_leave_an_item),
    768: (*_COMPONENTS, _knockback_is_in_doubles, _model_data_is_a_number),
    769: _SINCE_769,
    770: _SINCE_770,
    **dict.fromkeys((771, 772), _SINCE_771),
    773: _SINCE_773,
    774: _SINCE_774,
    775: (*_SINCE_774, _components_refer_by_id),
}
