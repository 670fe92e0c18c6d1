package io.eksflow.cli.view;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Colour where it is wanted, and text that is safe to put on a terminal. */
public record Style(boolean colour) {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\x{FFFE}\\x{FFFF}]");

    /** Shows control characters as escapes, so that a name or a message cannot move the cursor or forge a line. */
    public static String printable(String text) {
        return CONTROL.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group().equals("\n")
                                ? "\\n"
                                : "\\u%04x".formatted(found.group().codePointAt(0))));
    }

    static String time(Duration length) {
        if (length.toHours() > 0) {
            return String.format(Locale.ROOT, "%dh%02dm", length.toHours(), length.toMinutesPart());
        }
        return length.toMinutes() > 0
                ? String.format(Locale.ROOT, "%dm%02ds", length.toMinutes(), length.toSecondsPart())
                : length.toSeconds() + "s";
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    String bold(String text) {
        return paint(1, text);
    }

    String red(String text) {
        return paint(31, text);
    }

    String green(String text) {
        return paint(32, text);
    }

    String yellow(String text) {
        return paint(33, text);
    }

    private String paint(int code, String text) {
        return colour ? "\033[" + code + "m" + text + "\033[0m" : text;
    }
}
