package io.eksflow.runtime;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every state machine. Its definition is the resource {@code statemachine/<slug>.asl.json}. */
public enum Workflow {
    MAIN,
    WATCHDOG,
    CLOSE,
    EACH,
    REMOVE,
    ADDRESS,
    NODEGROUP,
    OUTPOSTS,
    ACCESS_ENTRY,
    SERVICE_ACCOUNT,
    POD_IDENTITY,
    ADDON,
    DETACH,
    REMOVE_NODEGROUP,
    REMOVE_ADDON,
    REMOVE_SERVICE_ACCOUNT,
    REMOVE_POD_IDENTITY,
    REMOVE_ACCESS_ENTRY,
    RELEASE_ADDRESS;

    /** The placeholder that stands for the partition in a definition. */
    public static final String PARTITION = "Partition";

    public String slug() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String nameIn(String deployment) {
        return this == MAIN ? deployment : deployment + "-" + slug();
    }

    /** The placeholder that stands for this state machine's ARN in a definition, such as {@code RemoveAddonWorkflow}. */
    public String placeholder() {
        return Stream.of(name().split("_", -1))
                        .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining())
                + "Workflow";
    }

    /** The definition as shipped, with its <code>${...}</code> placeholders. */
    public String definition() {
        String resource = "/statemachine/" + slug() + ".asl.json";
        try (InputStream input = Objects.requireNonNull(Workflow.class.getResourceAsStream(resource), resource)) {
            return new String(input.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
