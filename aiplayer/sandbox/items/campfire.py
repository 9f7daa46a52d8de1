"""The four pieces of food that lie on a campfire."""

from dataclasses import dataclass

from aiplayer.sandbox.items.furnace import cooking_recipes
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack

PLACES = 4


@dataclass(slots=True)
class _Piece:
    item: str
    ticks: int = 0


class Campfire:
    def __init__(self, data: GameData) -> None:
        self.recipes = cooking_recipes(data, "campfire")
        self._pieces: list[_Piece] = []

    def lay(self, item: str) -> bool:
        """Puts one on, unless all places are taken."""
        if has_room := len(self._pieces) < PLACES:
            self._pieces.append(_Piece(item))
        return has_room

    def contents(self) -> list[Stack]:
        return [Stack(piece.item, 1) for piece in self._pieces]

    def tick(self, lit: bool) -> list[Stack]:
        """Returns what is done, and so comes off."""
        done = []
        for piece in list(self._pieces):
            piece.ticks = piece.ticks + 1 if lit else max(0, piece.ticks - 2)
            if piece.ticks >= (recipe := self.recipes[piece.item]).ticks:
                self._pieces.remove(piece)
                done.append(Stack(recipe.result, recipe.count))
        return done
