"""The scripted player who gives the orders."""

from aiplayer.sandbox.level import Level
from aiplayer.sandbox.player import Message, Player
from world.geometry import Vec


class Owner(Player):
    """Stands where it is put, whispers, listens, and picks up what lands at its feet."""

    def __init__(self, level: Level, name: str) -> None:
        super().__init__(level.data, name, level.new_entity_id(), level.spawn)
        self.motion.on_ground = True
        self.heard: list[str] = []
        self._level = level

    def whisper(self, player_name: str, text: str) -> None:
        listener = self._level.online.get(player_name.lower())
        if listener is None:
            raise LookupError(f"{player_name} is not in the sandbox")
        listener.hear(Message(self, text))

    def hear(self, message: Message) -> None:
        if not message.public:
            self.heard.append(message.text)

    def move_to(self, position: Vec) -> None:
        self._level.load_around(position)
        self.motion.x, self.motion.y, self.motion.z = position
        self.moved_at = self._level.ticks

    def holds(self) -> dict[str, int]:
        return dict(self.backpack.counts())
