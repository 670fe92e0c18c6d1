package io.eksflow.cdk;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/** The permission tables, which are YAML files so that a reviewer can read them without the code. */
public final class Tables {
    private static final int MOST_ALIASES = 1000;
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private Tables() {}

    /** By handler and action, the keys or workflows that the action is limited to. */
    public static Map<String, Map<String, List<String>>> handlerCalls() {
        return MAPPER.convertValue(load("handler-calls").required("handlers"), new TypeReference<>() {});
    }

    /** By action, what else AWS asks of the caller. */
    public static Map<String, List<String>> dependentActions() {
        return MAPPER.convertValue(load("dependent-actions"), new TypeReference<>() {});
    }

    /** By resource type, what CloudFormation needs in order to create, update and delete it. */
    public static Map<String, List<String>> resourceActions() {
        return MAPPER.convertValue(load("resource-actions"), new TypeReference<>() {});
    }

    private static JsonNode load(String name) {
        var options = new LoaderOptions();
        options.setMaxAliasesForCollections(MOST_ALIASES);
        options.setAllowDuplicateKeys(false);
        try (InputStream input = Objects.requireNonNull(Tables.class.getResourceAsStream(name + ".yaml"), name)) {
            return MAPPER.valueToTree(new Yaml(new SafeConstructor(options)).load(input));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
