package io.eksflow.sandbox;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.sandbox.kernel.Json;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/** Where a sandbox lives between commands. One process uses it at a time, and a save is all or nothing. */
public final class SandboxDirectory implements AutoCloseable {
    private static final String STATE_FILE = "sandbox.json";
    private static final String VERSION_FIELD = "formatVersion";
    private static final int FORMAT_VERSION = 1;

    private final Path directory;
    private final FileLock lock;

    private SandboxDirectory(Path directory, FileLock lock) {
        this.directory = directory;
        this.lock = lock;
    }

    public static boolean holdsSandbox(Path directory) {
        return Files.exists(directory.resolve(STATE_FILE));
    }

    /** Creates the directory if need be, and waits while another process is using it. */
    public static SandboxDirectory lock(Path directory) throws IOException {
        Files.createDirectories(directory);
        return new SandboxDirectory(
                directory,
                FileChannel.open(directory.resolve("sandbox.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)
                        .lock());
    }

    public Optional<Sandbox> load() throws IOException {
        if (!holdsSandbox(directory)) {
            return Optional.empty();
        }
        Path file = directory.resolve(STATE_FILE);
        try {
            JsonNode state = Json.MAPPER.readTree(file.toFile());
            if (!(state instanceof ObjectNode fields)
                    || state.path(VERSION_FIELD).asInt() != FORMAT_VERSION) {
                throw new IOException(
                        file + " is not in the format that this release reads (version " + FORMAT_VERSION + ")");
            }
            fields.remove(VERSION_FIELD);
            return Optional.of(Sandbox.restore(Json.MAPPER.treeToValue(fields, Sandbox.Saved.class)));
        } catch (JsonProcessingException | RuntimeException e) {
            throw new IOException(file + " is damaged or comes from another release", e);
        }
    }

    public void save(Sandbox sandbox) throws IOException {
        ObjectNode state = Json.object().put(VERSION_FIELD, FORMAT_VERSION);
        state.setAll(Json.MAPPER.<ObjectNode>valueToTree(sandbox.save()));
        Path draft = directory.resolve(STATE_FILE + ".new");
        Json.MAPPER.writeValue(draft.toFile(), state);
        Files.move(draft, directory.resolve(STATE_FILE), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        lock.channel().close();
    }
}
