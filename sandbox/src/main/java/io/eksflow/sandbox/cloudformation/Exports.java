package io.eksflow.sandbox.cloudformation;

import io.eksflow.sandbox.kernel.Kernel;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import software.amazon.awssdk.services.cloudformation.model.ListImportsRequest;
import software.amazon.awssdk.services.cloudformation.model.ListImportsResponse;

/** The region's exports, and who imports them. */
record Exports(Collection<Stack> stacks) {
    String value(String name) {
        return stacks.stream()
                .flatMap(stack -> stack.outputs.stream())
                .filter(output -> name.equals(output.exportName()))
                .findFirst()
                .orElseThrow(() -> new InvalidProperties("No export named " + name + " found"))
                .value();
    }

    List<String> importersOf(String name) {
        return stacks.stream()
                .filter(other -> other.imports.contains(name))
                .map(other -> other.name)
                .toList();
    }

    /** ListImports answers with an error where there are none. */
    ListImportsResponse listImports(Kernel kernel, ListImportsRequest request) {
        List<String> importers = importersOf(request.exportName());
        if (importers.isEmpty()) {
            throw CloudFormationErrors.validation(
                    "Export '" + request.exportName() + "' is not imported by any stack.");
        }
        var page = kernel.page(importers, request.nextToken(), null, Math.max(3, importers.size() / 2));
        return ListImportsResponse.builder()
                .imports(page.items())
                .nextToken(page.nextToken())
                .build();
    }

    /** Why the stack cannot have these outputs in place of its present ones. */
    Optional<String> obstacle(Stack stack, List<Stack.Output> wanted) {
        var wantedExports = exported(wanted);
        for (var export : exported(stack.outputs).entrySet()) {
            var name = export.getKey();
            if (!export.getValue().equals(wantedExports.get(name))) {
                var importers = importersOf(name);
                if (!importers.isEmpty()) {
                    return Optional.of(
                            "Export " + name + " cannot be " + (wantedExports.containsKey(name) ? "updated" : "deleted")
                                    + " as it is in use by " + String.join(", ", importers));
                }
            }
        }
        return wantedExports.entrySet().stream()
                .flatMap(export -> problem(stack, export.getKey(), export.getValue()).stream())
                .findFirst();
    }

    private Optional<String> problem(Stack stack, String name, String value) {
        if (!name.matches("[A-Za-z0-9:-]{1,255}")) {
            return Optional.of(
                    "Export name " + name + " must have at most 255 alphanumeric characters, colons or hyphens");
        }
        if (value.isBlank() || value.length() > 1024) {
            return Optional.of("Cannot export " + name
                    + ". Exported values must not be empty or whitespace-only, or longer than 1024 characters");
        }
        return stacks.stream()
                .filter(other -> !other.id.equals(stack.id)
                        && other.outputs.stream().anyMatch(output -> name.equals(output.exportName())))
                .findFirst()
                .map(other -> "Export with name " + name + " is already exported by stack " + other.name);
    }

    private static Map<String, String> exported(List<Stack.Output> outputs) {
        var values = new TreeMap<String, String>();
        for (var output : outputs) {
            if (output.exportName() != null) {
                values.put(output.exportName(), output.value());
            }
        }
        return values;
    }
}
