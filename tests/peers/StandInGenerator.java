import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The main class of a stand-in server jar. Asked as the data generator, it unpacks out.zip. */
public class StandInGenerator {
    public static void main(String[] args) throws Exception {
        boolean asked = "net.minecraft.data.Main".equals(System.getProperty("bundlerMainClass"));
        if (!asked || !List.of(args).containsAll(List.of("--server", "--reports"))) {
            throw new IllegalStateException("This would have started a server");
        }
        try (var zip = new ZipInputStream(StandInGenerator.class.getResourceAsStream("/out.zip"))) {
            for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                Path path = Path.of(entry.getName());
                Files.createDirectories(path.getParent());
                Files.copy(zip, path);
            }
        }
    }
}
