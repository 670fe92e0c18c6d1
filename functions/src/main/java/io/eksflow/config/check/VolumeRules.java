package io.eksflow.config.check;

import io.eksflow.config.NodeGroup;
import io.eksflow.config.Volume;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rules for a nodegroup's disks. */
final class VolumeRules {
    private static final Map<String, Bounds> IOPS =
            Map.of("gp3", new Bounds(3000, 80_000), "io1", new Bounds(100, 64_000), "io2", new Bounds(100, 256_000));
    private static final Map<String, Bounds> THROUGHPUT = Map.of("gp3", new Bounds(125, 2000));

    private static final Map<String, Bounds> SIZE = Map.of(
            "gp2",
            new Bounds(1, 16_384),
            "gp3",
            new Bounds(1, 65_536),
            "io1",
            new Bounds(4, 16_384),
            "io2",
            new Bounds(4, 65_536),
            "sc1",
            new Bounds(125, 16_384),
            "st1",
            new Bounds(125, 16_384));

    private VolumeRules() {}

    static void check(Place place, NodeGroup group) {
        var devices = new Unique();
        group.mainVolume().ifPresent(volume -> volume(place, volume, group, devices));
        place.each(
                "additionalVolumes",
                group.additionalVolumesWithDefaults(),
                (item, volume) -> volume(item, volume, group, devices));
    }

    private static void volume(Place place, Volume volume, NodeGroup group, Unique devices) {
        devices.claim(place.at("volumeName"), volume.volumeName());
        place.refuseIf(
                volume.volumeKmsKeyID() != null && !Objects.equals(volume.volumeEncrypted(), true),
                "volumeKmsKeyID",
                "needs volumeEncrypted: true");
        if (!place.intact("volumeType")) {
            return;
        }
        String type = volume.typeOrDefault(group.outpostARN() != null);
        if (group.outpostARN() != null && !type.equals("gp2")) {
            place.warn("volumeType", "first-generation Outposts offer only gp2; make sure that yours has " + type);
        }
        within(place.at("volumeSize"), volume.volumeSize(), SIZE.get(type), type);
        within(place.at("volumeIOPS"), volume.volumeIOPS(), IOPS.get(type), type);
        within(place.at("volumeThroughput"), volume.volumeThroughput(), THROUGHPUT.get(type), type);
    }

    private static void within(Place place, @Nullable Integer value, @Nullable Bounds bounds, String type) {
        if (value == null) {
            return;
        }
        if (bounds == null) {
            place.refuse("cannot be set for a " + type + " volume");
        } else if (value < bounds.min() || value > bounds.max()) {
            place.refuse("must be from " + bounds.min() + " to " + bounds.max() + " for " + type + ", not " + value);
        }
    }

    private record Bounds(int min, int max) {}
}
