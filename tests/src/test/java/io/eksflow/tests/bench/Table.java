package io.eksflow.tests.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints Markdown tables, and remembers whether any figure missed its target. */
final class Table {
    private boolean missed;

    void start(String... headings) {
        System.out.println();
        row((Object[]) headings);
        System.out.println("|---".repeat(headings.length) + "|");
    }

    void row(Object... cells) {
        System.out.println(Stream.of(cells).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |")));
    }

    String atMost(double value, double target) {
        missed |= value > target;
        return show(value) + (value > target ? " (MISSED " + show(target) + ")" : "");
    }

    boolean missed() {
        return missed;
    }

    static String show(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(value >= 1 && value < 2 ? 4 : 3))
                .stripTrailingZeros()
                .toPlainString();
    }
}
