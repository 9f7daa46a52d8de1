import java.util.List;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.color.TeamColor;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Player;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.network.packet.server.play.ParticlePacket;
import net.minestom.server.particle.Particle;

/** What 26.2 lays out anew, and plain play would never send. */
final class Novelties {
    static void showTo(Player player) {
        MinecraftServer.getTeamManager().createBuilder("diggers")
                .prefix(Component.text("[")).suffix(Component.text("]"))
                .teamColor(TeamColor.GOLD).allowFriendlyFire().build();
        for (Particle particle : List.of(
                Particle.GEYSER, Particle.GEYSER_BASE, Particle.GEYSER_POOF, Particle.GEYSER_PLUME)) {
            player.sendPacket(new ParticlePacket(particle, player.getPosition(), Vec.ZERO, 0, 1));
        }
        player.getInventory().addItemStack(ItemStack.of(Material.SULFUR_CUBE_BUCKET)
                .with(DataComponents.SULFUR_CUBE_CONTENT, ItemStack.of(Material.SULFUR)));
    }
}
