package io.eksflow.sandbox.ec2;

import io.eksflow.sandbox.kernel.AccountIdentity;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Machine images: those that EKS publishes, those that a test added, and any other unless it is marked missing. */
public final class Images {
    /** The kinds of node image that are published for each Kubernetes version. */
    public enum Variant {
        AL2023_STANDARD,
        AL2023_NVIDIA,
        AL2023_NEURON,
        AL2_STANDARD,
        AL2_GPU,
        BOTTLEROCKET,
        BOTTLEROCKET_NVIDIA,
        BOTTLEROCKET_FIPS,
        BOTTLEROCKET_NVIDIA_FIPS;

        public boolean bottlerocket() {
            return name().startsWith("BOTTLEROCKET");
        }
    }

    /** A published image for Kubernetes 1.{@code minor}. */
    public record NodeImage(Variant variant, boolean arm, int minor, int release) {}

    /** Saved image IDs hold positions in this list, so new variants go last. */
    private static final List<Variant> VARIANTS = List.of(Variant.values());

    private final String idPrefix;
    private final Ec2State state;

    Images(AccountIdentity identity, Ec2State state) {
        idPrefix = "ami-0%08x".formatted(identity.region().hashCode());
        this.state = state;
    }

    /** The ID spells out the image, so that looking one up leaves no trace in the account. */
    public String recommended(Variant variant, boolean arm, int minor) {
        return idPrefix + "%x%d%03d%03d".formatted(VARIANTS.indexOf(variant), arm ? 1 : 0, minor, state.imageRelease);
    }

    /** Makes every recommended image a newer one, as AWS does about weekly. */
    public void publishRelease() {
        state.imageRelease++;
    }

    public Optional<NodeImage> published(String id) {
        if (!id.startsWith(idPrefix) || !id.substring(idPrefix.length()).matches("[0-8][01]\\d{6}")) {
            return Optional.empty();
        }
        var code = id.substring(idPrefix.length());
        return Optional.of(new NodeImage(
                VARIANTS.get(code.charAt(0) - '0'),
                code.charAt(1) == '1',
                Integer.parseInt(code.substring(2, 5)),
                Integer.parseInt(code.substring(5))));
    }

    public Image get(String id) {
        if (!id.startsWith("ami-")) {
            throw Ec2Errors.error("InvalidAMIID.Malformed", "Invalid id: \"" + id + "\" (expecting \"ami-...\")");
        }
        if (state.missing.contains(id)) {
            throw Ec2Errors.notFound(id);
        }
        return Optional.ofNullable(state.images.get(id))
                .or(() -> published(id).map(image -> describe(id, image)))
                .orElseGet(() -> new Image(id, "custom-" + id, "x86_64", "/dev/xvda", 20));
    }

    boolean assumed(String id) {
        return !state.images.containsKey(id) && published(id).isEmpty();
    }

    private static Image describe(String id, NodeImage image) {
        var architecture = image.arm() ? "arm64" : "x86_64";
        var name = "%s-%s-1.%d-r%d"
                .formatted(
                        image.variant().name().toLowerCase(Locale.ROOT).replace('_', '-'),
                        architecture,
                        image.minor(),
                        image.release());
        return new Image(id, name, architecture, "/dev/xvda", image.variant().bottlerocket() ? 2 : 20);
    }
}
