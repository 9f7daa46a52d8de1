import com.google.gson.Gson;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;

/**
 * A flat world on Minestom, on a free loopback port, until standard input ends.
 *
 * <p>It prints "port N", and then takes the commands of {@link #obey}, one a line, and answers
 * each with a report. Standard error gets only Minestom's warnings and exceptions: among them, each
 * packet that it cannot read, reads only in part or has no listener for.
 */
public final class Server {
    private static final int FLOOR = 64;

    private final Instance world = MinecraftServer.getInstanceManager().createInstanceContainer();
    private final Rules rules = new Rules(world);
    private final Witness witness = new Witness(world, rules.chest);

    public static void main(String[] arguments) throws Exception {
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "warn");
        System.setProperty("minestom.chunk-view-distance", "3");
        MinecraftServer minestom = MinecraftServer.init();
        Server server = new Server();
        minestom.start("127.0.0.1", 0);
        System.out.println("port " + MinecraftServer.getServer().getPort());

        var console = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        console.lines().forEach(line -> MinecraftServer.getSchedulerManager()
                .scheduleNextTick(() -> server.obey(line.split(" "))));
        System.exit(0);
    }

    private Server() {
        world.setGenerator(unit -> {
            unit.modifier().fillHeight(FLOOR - 4, FLOOR - 3, Block.BEDROCK);
            unit.modifier().fillHeight(FLOOR - 3, FLOOR - 1, Block.DIRT);
            unit.modifier().fillHeight(FLOOR - 1, FLOOR, Block.GRASS_BLOCK);
        });
        MinecraftServer.getGlobalEventHandler().addListener(AsyncPlayerConfigurationEvent.class, event -> {
            int earlier = MinecraftServer.getConnectionManager().getOnlinePlayerCount();
            event.setSpawningInstance(world);
            event.getPlayer().setRespawnPoint(new Pos(0.5 + 5 * earlier, FLOOR, 0.5));
        });
    }

    private void obey(String[] words) {
        switch (words[0]) {
            case "give" -> player(words[1]).getInventory().addItemStack(stack(words[2], words[3]));
            case "stock" -> rules.chest.addItemStack(stack(words[1], words[2]));
            case "food" -> player(words[1]).setFood(Integer.parseInt(words[2]));
            case "setblock" -> world.setBlock(position(words), Block.fromKey(words[1]));
            case "summon" -> new EntityCreature(EntityType.fromKey(words[1]))
                    .setInstance(world, position(words).add(0.5, 0, 0.5));
            case "novelties" -> Novelties.showTo(player(words[1]));
            case "report" -> {}
            default -> throw new IllegalArgumentException("No such command: " + words[0]);
        }
        System.out.println(new Gson().toJson(witness.report()));
    }

    private static Player player(String name) {
        return MinecraftServer.getConnectionManager().getOnlinePlayerByUsername(name);
    }

    private static ItemStack stack(String item, String count) {
        return ItemStack.of(Material.fromKey(item), Integer.parseInt(count));
    }

    private static BlockVec position(String[] words) {
        return new BlockVec(
                Integer.parseInt(words[2]), Integer.parseInt(words[3]), Integer.parseInt(words[4]));
    }
}
