"""Reading a stack's key back."""

import pytest

from aiplayer_world.inventory import Stack, variant_of


@pytest.mark.parametrize(
    "variant",
    [
        Stack("diamond", 1),
        Stack("bow", 1, enchantments=(("pack:odd one", 1), ("power", 2)), digest="ab12"),
        Stack("enchanted_book", 1, stored_enchantments=(("mending", 1),)),
        Stack("potion", 1, potion="strong_healing", name=""),
        Stack("stick", 1, name='木 "a"\\,\nenchantments={power:9}]'),
    ],
)
def test_a_key_spells_its_variant(variant):
    assert variant_of(variant.key) == variant


@pytest.mark.parametrize("rest", ["[", '[custom_name="\\x"]', "[enchantments={power:}", "[=]]"])
def test_a_damaged_key_still_gives_the_item(rest):
    assert variant_of(f"bow{rest}") == Stack("bow", 1)
