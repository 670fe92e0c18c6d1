package io.eksflow.sandbox.ec2;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.sandbox.kernel.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.ResponseLaunchTemplateData;

/** Launch templates and their versions. */
public final class LaunchTemplates {
    /** One version, with "$Latest" or "$Default" resolved to a number. */
    public record Version(LaunchTemplate template, int number) {
        public ResponseLaunchTemplateData data() {
            return LaunchData.read(template.versions().get(number - 1));
        }
    }

    private static final int ASSUMED_VERSIONS = 10;

    private final Ec2 ec2;
    private final Ec2State state;

    LaunchTemplates(Ec2 ec2) {
        this.ec2 = ec2;
        state = ec2.state;
    }

    /** An ID that was never used here is assumed to exist, with ten plain versions, unless it is marked missing. */
    public LaunchTemplate byId(String id) {
        if (!id.startsWith("lt-")) {
            throw Ec2Errors.error(
                    "InvalidLaunchTemplateId.Malformed", "The specified ID for the launch template is malformed.");
        }
        if (state.launchTemplates.containsKey(id) || state.missing.contains(id)) {
            return Ec2Errors.existing(state.launchTemplates, id);
        }
        return new LaunchTemplate(
                id,
                "template-" + id,
                1,
                Collections.nCopies(ASSUMED_VERSIONS, Json.object().put("EbsOptimized", true)),
                Map.of());
    }

    public LaunchTemplate byName(String name) {
        return find(name)
                .orElseThrow(() -> Ec2Errors.error(
                        "InvalidLaunchTemplateName.NotFoundException",
                        "The specified launch template, with template name " + name + ", does not exist."));
    }

    /** {@code version} is a number, "$Latest", or "$Default", which null means too. */
    public Version version(LaunchTemplate template, @Nullable String version) {
        if (version == null || version.equals("$Default")) {
            return new Version(template, template.defaultVersion());
        }
        if (version.equals("$Latest")) {
            return new Version(template, template.versions().size());
        }
        if (!version.matches("[1-9]\\d{0,8}")
                || Integer.parseInt(version) > template.versions().size()) {
            throw Ec2Errors.error(
                    "InvalidLaunchTemplateId.VersionNotFound",
                    "Could not find launch template version " + version + " for template " + template.id() + ".");
        }
        return new Version(template, Integer.parseInt(version));
    }

    public LaunchTemplate create(String name, JsonNode data, Map<String, String> tags) {
        return create(ec2.newId("lt"), name, data, tags);
    }

    public LaunchTemplate create(String id, String name, JsonNode data, Map<String, String> tags) {
        if (!name.matches("[a-zA-Z0-9().\\-/_]{3,128}")) {
            throw Ec2Errors.error(
                    "InvalidLaunchTemplateName.MalformedException",
                    "A launch template name must be between 3 and 128 characters, and may contain letters, numbers, and the following characters: - ( ) . / _.");
        }
        if (find(name).isPresent()) {
            throw Ec2Errors.error(
                    "InvalidLaunchTemplateName.AlreadyExistsException", "Launch template name already in use.");
        }
        LaunchData.check(data);
        var template = new LaunchTemplate(id, name, 1, new ArrayList<>(List.of(data)), Tags.checked(tags));
        state.launchTemplates.put(id, template);
        return template;
    }

    /** Returns the new version's number. The default version stays as it is. */
    public int addVersion(String id, JsonNode data) {
        LaunchData.check(data);
        var versions = Ec2Errors.existing(state.launchTemplates, id).versions();
        versions.add(data);
        return versions.size();
    }

    public void setDefaultVersion(String id, int version) {
        LaunchTemplate now = byId(id);
        state.launchTemplates.put(id, new LaunchTemplate(id, now.name(), version, now.versions(), now.tags()));
    }

    public void delete(String id) {
        state.launchTemplates.remove(id);
        state.missing.add(id);
    }

    private Optional<LaunchTemplate> find(String name) {
        return state.launchTemplates.values().stream()
                .filter(template -> template.name().equals(name))
                .findFirst();
    }
}
