package io.eksflow.sandbox.kernel;

import java.util.SplittableRandom;

/** Identifiers that look random and are the same on every run of a seed. */
public final class Ids {
    private final long seed;
    private long issued;

    Ids(long seed, long issued) {
        this.seed = seed;
        this.issued = issued;
    }

    /** An EC2-style ID, such as {@code vpc-0123456789abcdef0}. */
    public String ec2(String prefix) {
        return prefix + "-0" + hex(16);
    }

    public String hex(int length) {
        return draw("0123456789abcdef", length);
    }

    /** Capitals and digits, as in the suffix that CloudFormation gives a physical name. */
    public String upper(int length) {
        return draw("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", length);
    }

    public String uuid() {
        return hex(8) + "-" + hex(4) + "-4" + hex(3) + "-a" + hex(3) + "-" + hex(12);
    }

    long issued() {
        return issued;
    }

    private String draw(String alphabet, int length) {
        var random = new SplittableRandom(seed * 1_000_000_007L + issued++);
        var text = new StringBuilder(length);
        for (int i = 0; i < length; i++) {
            text.append(alphabet.charAt(random.nextInt(alphabet.length())));
        }
        return text.toString();
    }
}
