package io.eksflow.sandbox.ec2;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An availability zone. */
public record Zone(String name, String id) {
    private static final Map<String, String> DIRECTIONS =
            Map.of("northeast", "ne", "northwest", "nw", "southeast", "se", "southwest", "sw");

    /** Names and IDs are in different orders, as they are in real accounts. */
    static List<Zone> of(String region) {
        var numbers =
                switch (region) {
                    case "us-east-1" -> List.of(6, 1, 2, 4, 3, 5);
                    // The zone that EKS refuses comes last, away from the starting subnets in a and b.
                    case "us-west-1" -> List.of(3, 1, 4, 2);
                    case "ca-central-1" -> List.of(2, 1, 4, 3);
                    default -> List.of(2, 1, 3, 4);
                };
        return IntStream.range(0, numbers.size())
                .mapToObj(i -> new Zone(region + (char) ('a' + i), abbreviate(region) + "-az" + numbers.get(i)))
                .toList();
    }

    private static String abbreviate(String region) {
        var parts = region.split("-", -1);
        return parts[0]
                + Arrays.stream(parts)
                        .skip(1)
                        .map(part -> DIRECTIONS.getOrDefault(part, part.substring(0, 1)))
                        .collect(Collectors.joining());
    }
}
