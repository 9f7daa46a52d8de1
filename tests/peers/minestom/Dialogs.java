import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.dialog.Dialog;
import net.minestom.server.dialog.DialogAction;
import net.minestom.server.dialog.DialogActionButton;
import net.minestom.server.dialog.DialogAfterAction;
import net.minestom.server.dialog.DialogBody;
import net.minestom.server.dialog.DialogInput;
import net.minestom.server.dialog.DialogMetadata;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.event.player.PlayerCommandEvent;
import net.minestom.server.event.player.PlayerConfigCustomClickEvent;
import net.minestom.server.event.player.PlayerSpawnEvent;
import net.minestom.server.instance.block.Block;
import net.minestom.server.network.packet.server.common.ShowDialogPacket;

/**
 * AuthMe's two kinds of form, written and read by Minestom: one holds a player in configuration to
 * register, and one asks for a login after that. It prints "port N", and then each answer.
 */
public final class Dialogs {
    public static void main(String[] arguments) throws Exception {
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "warn");
        System.setProperty("minestom.chunk-view-distance", "2");
        MinecraftServer minestom = MinecraftServer.init();
        var world = MinecraftServer.getInstanceManager().createInstanceContainer();
        world.setGenerator(unit -> unit.modifier().fillHeight(60, 64, Block.STONE));
        var events = MinecraftServer.getGlobalEventHandler();
        var registered = new CompletableFuture<Void>();

        events.addListener(AsyncPlayerConfigurationEvent.class, event -> {
            var submit = new DialogAction.DynamicCustom(Key.key("authme:prejoin-register/submit"), null);
            event.getPlayer().sendPacket(form(submit, "password", "confirm"));
            registered.join();
            event.setSpawningInstance(world);
            event.getPlayer().setRespawnPoint(new Pos(0.5, 64, 0.5));
        });
        events.addListener(PlayerConfigCustomClickEvent.class, event -> {
            var values = (CompoundBinaryTag) event.getPayload();
            System.out.printf("click %s %s %s%n",
                    event.getKey().asString(), values.getString("password"), values.getString("confirm"));
            registered.complete(null);
        });
        events.addListener(PlayerSpawnEvent.class, event -> event.getPlayer()
                .sendPacket(form(new DialogAction.DynamicRunCommand("login $(password)"), "password")));
        events.addListener(PlayerCommandEvent.class, event -> System.out.println("command " + event.getCommand()));

        minestom.start("127.0.0.1", 0);
        System.out.println("port " + MinecraftServer.getServer().getPort());
        System.in.readAllBytes();
        System.exit(0);
    }

    private static ShowDialogPacket form(DialogAction action, String... keys) {
        Component words = Component.text("Password");
        List<DialogInput> inputs = Stream.of(keys)
                .<DialogInput>map(key -> new DialogInput.Text(key, 200, words, true, "", 100, null))
                .toList();
        List<DialogBody> body = List.of(new DialogBody.PlainMessage(words, 200));
        var about = new DialogMetadata(words, null, false, true, DialogAfterAction.CLOSE, body, inputs);
        var button = new DialogActionButton(words, null, 150, action);
        return new ShowDialogPacket(new Dialog.MultiAction(about, List.of(button), null, 2));
    }
}
