import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import net.kyori.adventure.key.Keyed;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.Player;
import net.minestom.server.event.entity.EntityAttackEvent;
import net.minestom.server.event.item.ItemDropEvent;
import net.minestom.server.event.item.PickupItemEvent;
import net.minestom.server.event.item.PlayerFinishItemUseEvent;
import net.minestom.server.event.player.PlayerBlockBreakEvent;
import net.minestom.server.event.player.PlayerBlockPlaceEvent;
import net.minestom.server.event.player.PlayerSpawnEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.inventory.AbstractInventory;
import net.minestom.server.item.ItemStack;

/** The server's own account of the players, the chest, and the blocks around the spawn. */
final class Witness {
    private static final int LOW_X = -8, LOW_Y = 60, LOW_Z = -8, WIDTH = 17, HEIGHT = 6;

    private final Instance world;
    private final AbstractInventory chest;
    private final Set<Player> players = ConcurrentHashMap.newKeySet();
    private final List<String> deeds = Collections.synchronizedList(new ArrayList<>());

    Witness(Instance world, AbstractInventory chest) {
        this.world = world;
        this.chest = chest;
        MinecraftServer.getGlobalEventHandler()
                .addListener(PlayerSpawnEvent.class, e -> players.add(e.getPlayer()))
                .addListener(PlayerBlockBreakEvent.class, e -> saw(e.getPlayer(), "dug", e.getBlock().key()))
                .addListener(PlayerBlockPlaceEvent.class, e -> saw(e.getPlayer(), "placed", e.getBlock().key()))
                .addListener(ItemDropEvent.class, e -> saw(e.getPlayer(), "threw", e.getItemStack().material().key()))
                .addListener(PlayerFinishItemUseEvent.class,
                        e -> saw(e.getPlayer(), "ate", e.getItemStack().material().key()))
                .addListener(EntityAttackEvent.class,
                        e -> saw(e.getEntity(), "hit", e.getTarget().getEntityType().key()))
                .addListener(PickupItemEvent.class,
                        e -> saw(e.getEntity(), "collected", e.getItemStack().material().key()));
    }

    Map<String, Object> report() {
        Map<String, Object> byName = new TreeMap<>();
        for (Player player : players) {
            Point at = player.getPosition();
            byName.put(player.getUsername(), Map.of(
                    "position", List.of(at.x(), at.y(), at.z()),
                    "food", player.getFood(),
                    "inventory", counts(player.getInventory())));
        }
        return Map.of("players", byName, "deeds", List.copyOf(deeds), "chest", counts(chest), "blocks", blocks());
    }

    private void saw(Object who, String verb, Keyed what) {
        if (who instanceof Player player) {
            deeds.add(player.getUsername() + " " + verb + " " + what.key().value());
        }
    }

    private static Map<String, Integer> counts(AbstractInventory inventory) {
        Map<String, Integer> counts = new TreeMap<>();
        for (ItemStack stack : inventory.getItemStacks()) {
            if (!stack.isAir()) {
                counts.merge(stack.material().key().value(), stack.amount(), Integer::sum);
            }
        }
        return counts;
    }

    /** Runs of one name, x changing fastest and y slowest. */
    private Map<String, Object> blocks() {
        List<Object[]> runs = new ArrayList<>();
        for (int i = 0; i < WIDTH * WIDTH * HEIGHT; i++) {
            int x = LOW_X + i % WIDTH, z = LOW_Z + i / WIDTH % WIDTH, y = LOW_Y + i / (WIDTH * WIDTH);
            String name = world.getBlock(x, y, z).key().value();
            if (runs.isEmpty() || !runs.getLast()[0].equals(name)) {
                runs.add(new Object[] {name, 0});
            }
            runs.getLast()[1] = (int) runs.getLast()[1] + 1;
        }
        return new TreeMap<>(Map.of(
                "low", List.of(LOW_X, LOW_Y, LOW_Z), "size", List.of(WIDTH, HEIGHT, WIDTH), "runs", runs));
    }
}
