import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.crypto.FilterMask;
import net.minestom.server.crypto.LastSeenMessages;
import net.minestom.server.crypto.SignedMessageBody;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.event.entity.EntityAttackEvent;
import net.minestom.server.event.item.ItemDropEvent;
import net.minestom.server.event.item.PickupItemEvent;
import net.minestom.server.event.item.PlayerFinishItemUseEvent;
import net.minestom.server.event.player.PlayerBlockBreakEvent;
import net.minestom.server.event.player.PlayerBlockInteractEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.InventoryType;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.listener.WindowListener;
import net.minestom.server.network.packet.client.play.ClientClickWindowPacket;
import net.minestom.server.network.packet.server.play.PlayerChatMessagePacket;
import net.minestom.server.registry.RegistryKey;

/** The few rules of survival that the test needs. Minestom is a library, and comes with none. */
final class Rules {
    private static final int TICKS_PER_SECOND = 20; // Minestom's velocities are by the second
    private static final int DUG_DELAY_TICKS = 10;
    private static final int THROWN_DELAY_TICKS = 40;

    /** What every chest block opens. */
    final Inventory chest = new Inventory(InventoryType.CHEST_3_ROW, "Chest");

    private final Instance world;
    private final Map<Player, Integer> whispersHeard = new HashMap<>();

    Rules(Instance world) {
        this.world = world;
        MinecraftServer.getGlobalEventHandler()
                .addListener(PlayerBlockBreakEvent.class, this::dropDug)
                .addListener(ItemDropEvent.class, this::dropThrown)
                .addListener(PickupItemEvent.class, Rules::pickUp)
                .addListener(PlayerBlockInteractEvent.class, this::openChest)
                .addListener(PlayerFinishItemUseEvent.class, Rules::eat)
                .addListener(EntityAttackEvent.class, Rules::strikeDead);
        MinecraftServer.getPacketListenerManager()
                .setPlayListener(ClientClickWindowPacket.class, Rules::click);

        var target = ArgumentType.Word("target");
        var words = ArgumentType.StringArray("message");
        Command msg = new Command("msg");
        msg.addSyntax((sender, given) ->
                whisper((Player) sender, given.get(target), String.join(" ", given.get(words))),
                target, words);
        MinecraftServer.getCommandManager().register(msg);
    }

    private void dropDug(PlayerBlockBreakEvent event) {
        Block block = event.getBlock().compare(Block.GRASS_BLOCK) ? Block.DIRT : event.getBlock();
        ItemStack stack = ItemStack.of(Material.fromKey(block.key()));
        drop(stack, event.getBlockPosition().add(0.5, 0.4, 0.5), Vec.ZERO, DUG_DELAY_TICKS);
    }

    private void dropThrown(ItemDropEvent event) {
        Player player = event.getPlayer();
        Point hand = player.getPosition().add(0, player.getEyeHeight() - 0.3, 0);
        Vec perTick = player.getPosition().direction().mul(0.3).add(0, 0.1, 0);
        drop(event.getItemStack(), hand, perTick, THROWN_DELAY_TICKS);
    }

    private void drop(ItemStack stack, Point at, Vec perTick, int delayTicks) {
        ItemEntity item = new ItemEntity(stack);
        item.setPickupDelay(Duration.ofSeconds(delayTicks).dividedBy(TICKS_PER_SECOND));
        item.setVelocity(perTick.mul(TICKS_PER_SECOND));
        item.setInstance(world, at);
    }

    private static void pickUp(PickupItemEvent event) {
        event.setCancelled(!(event.getLivingEntity() instanceof Player player
                && player.getInventory().addItemStack(event.getItemStack())));
    }

    private void openChest(PlayerBlockInteractEvent event) {
        if (event.getBlock().compare(Block.CHEST)) {
            event.setBlockingItemUse(true);
            event.getPlayer().openInventory(chest);
        }
    }

    /** Vanilla answers a stale state id with the whole window. Minestom's is always 0, unchecked. */
    private static void click(ClientClickWindowPacket packet, Player player) {
        WindowListener.clickWindowListener(packet, player);
        var window = packet.windowId() == 0 ? player.getInventory() : player.getOpenInventory();
        if (packet.stateId() != 0 && window != null) {
            window.update(player);
        }
    }

    private static void eat(PlayerFinishItemUseEvent event) {
        Player player = event.getPlayer();
        int nutrition = event.getItemStack().get(DataComponents.FOOD).nutrition();
        player.setFood(Math.min(20, player.getFood() + nutrition));
        player.setItemInHand(event.getHand(), event.getItemStack().consume(1));
    }

    private static void strikeDead(EntityAttackEvent event) {
        if (event.getTarget() instanceof LivingEntity target) {
            target.damage(Damage.fromEntity(event.getEntity(), target.getHealth()));
        }
    }

    /** As vanilla relays an unsigned /msg. */
    private synchronized void whisper(Player from, String name, String text) {
        Player to = MinecraftServer.getConnectionManager().getOnlinePlayerByUsername(name);
        if (to == null) {
            return;
        }
        int index = whispersHeard.merge(to, 1, Integer::sum) - 1;
        int type = MinecraftServer.getChatTypeRegistry()
                .getId(RegistryKey.unsafeOf(Key.key("msg_command_incoming")));
        var body = new SignedMessageBody.Packed(text, Instant.now(), 0, LastSeenMessages.Packed.EMPTY);
        var unfiltered = new FilterMask(FilterMask.Type.PASS_THROUGH, new BitSet());
        // On the wire, 0 announces a type that is spelt out, so ids count from 1.
        to.sendPacket(new PlayerChatMessagePacket(index, from.getUuid(), 0, null, body, null,
                unfiltered, type + 1, Component.text(from.getUsername()), null));
    }
}
