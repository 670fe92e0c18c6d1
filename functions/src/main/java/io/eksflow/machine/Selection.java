package io.eksflow.machine;

import io.eksflow.config.InstanceSelector;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Applies an {@code instanceSelector} to what EC2 offers. */
final class Selection {
    private Selection() {}

    static String architecture(InstanceSelector selector) {
        return "arm64".equals(selector.cpuArchitecture()) ? "arm64" : "x86_64";
    }

    static boolean matches(InstanceSelector selector, TypeFacts type) {
        return type.hardware().architecture().equals(architecture(selector))
                && is(selector.vCPUs(), type.vCpus())
                && is(selector.memoryMiB(), type.memoryMiB())
                && is(selector.gpus(), type.gpus())
                && is(selector.neuronDevices(), type.neuronDevices())
                && (selector.allow() == null || finds(selector.allow(), type))
                && (selector.deny() == null || !finds(selector.deny(), type));
    }

    /** Accelerated and older types are taken only when nothing else matches, as they need other images or cost more. */
    static List<TypeFacts> best(List<TypeFacts> matching) {
        return preferring(preferring(matching, type -> !type.accelerated()), TypeFacts::current).stream()
                .sorted(Comparator.comparing(TypeFacts::name))
                .toList();
    }

    private static List<TypeFacts> preferring(List<TypeFacts> types, Predicate<TypeFacts> better) {
        return types.stream().anyMatch(better) ? types.stream().filter(better).toList() : types;
    }

    private static boolean is(@Nullable Number wanted, long actual) {
        return wanted == null || wanted.longValue() == actual;
    }

    private static boolean finds(String regex, TypeFacts type) {
        return Pattern.compile(regex).matcher(type.name()).find();
    }
}
