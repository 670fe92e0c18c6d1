package io.eksflow.config.read;

import io.eksflow.config.syntax.Value;
import io.eksflow.config.syntax.Value.Entry;
import io.eksflow.config.syntax.Value.Mapping;
import io.eksflow.config.syntax.Value.Scalar;
import io.eksflow.config.syntax.Value.Sequence;
import java.util.Map;
import java.util.function.Function;

/** eksctl's older spelling of taints, a mapping of {@code key: value:effect}. */
final class TaintMap {
    private TaintMap() {}

    static Sequence toList(Mapping taints) {
        return new Sequence(
                taints.entries().entrySet().stream()
                        .map(taint -> taint(taint.getKey(), taint.getValue()))
                        .toList(),
                taints.line());
    }

    private static Value taint(String key, Entry entry) {
        Function<String, Entry> text =
                value -> new Entry(new Scalar(value, Value.Style.QUOTED, entry.line()), entry.line());
        if (!(entry.value() instanceof Scalar scalar)) {
            return new Mapping(Map.of("key", text.apply(key), "effect", entry), entry.line());
        }
        int colon = scalar.text().lastIndexOf(':');
        return new Mapping(
                Map.of(
                        "key",
                        text.apply(key),
                        "value",
                        text.apply(scalar.text().substring(0, Math.max(colon, 0))),
                        "effect",
                        text.apply(scalar.text().substring(colon + 1))),
                entry.line());
    }
}
