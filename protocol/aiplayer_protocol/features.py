"""How protocols differ in behaviour. No version is compared anywhere else."""

from dataclasses import dataclass, field, fields
from typing import Any, Self


def _protocols(first: int = 0, last: int | None = None) -> Any:
    return field(metadata={"first": first, "last": last})


@dataclass(frozen=True, slots=True)
class Features:
    """One row a feature: its name, and the first and last protocols that have it."""

    has_configuration: bool = _protocols(first=764)
    nbt_text: bool = _protocols(first=765)
    command_packet: bool = _protocols(first=759)
    key_in_login: bool = _protocols(first=759, last=760)
    chained_chat: bool = _protocols(first=760, last=760)
    chat_acknowledgements: bool = _protocols(first=760)
    chat_sessions: bool = _protocols(first=761)
    signed_command_packet: bool = _protocols(first=766)
    section_long_count: bool = _protocols(last=769)
    section_fluid_count: bool = _protocols(first=775)
    has_action_sequence: bool = _protocols(first=759)
    declares_all_recipes: bool = _protocols(last=767)
    has_tick_end: bool = _protocols(first=768)
    has_player_input: bool = _protocols(first=768)
    move_before_teleport_confirm: bool = _protocols(first=768, last=768)
    has_player_loaded: bool = _protocols(first=769)
    hashed_slots: bool = _protocols(first=770)
    has_dialogs: bool = _protocols(first=771)
    sneak_action: bool = _protocols(last=770)
    packed_velocity: bool = _protocols(first=773)
    player_spawn_packet: bool = _protocols(last=763)
    orb_spawn_packet: bool = _protocols(last=769)
    nbt_sign_text: bool = _protocols(first=770)  # Before, each line is JSON.
    chunk_batches: bool = _protocols(first=764)
    reach_to_box: bool = _protocols(first=766)
    item_components: bool = _protocols(first=766)
    respawn_keep_mask: bool = _protocols(first=766)  # Older schemas read that byte as a bool.
    byte_amplifier: bool = _protocols(last=765)
    enchantment_attributes: bool = _protocols(first=767)
    credits_once: bool = _protocols(first=767)  # Later ways out of the End skip them.
    chat_type_holder: bool = _protocols(first=767)
    cursor_packet: bool = _protocols(first=768)
    entity_position_sync: bool = _protocols(first=768)
    heightmap_list: bool = _protocols(first=770)
    border_in_ticks: bool = _protocols(first=774)  # it moves by ticks, not milliseconds
    protection_notice: bool = _protocols(first=775)
    item_templates: bool = _protocols(first=775)
    has_attack_packet: bool = _protocols(first=775)
    confirm_is_a_move: bool = _protocols(first=777)
    one_move_a_tick: bool = _protocols(first=777)

    @classmethod
    def of(cls, protocol: int) -> Self:
        """The features of one protocol number."""
        return cls(
            **{
                row.name: row.metadata["first"] <= protocol <= (row.metadata["last"] or protocol)
                for row in fields(cls)
            }
        )
