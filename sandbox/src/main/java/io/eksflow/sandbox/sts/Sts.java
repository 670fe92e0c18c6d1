package io.eksflow.sandbox.sts;

import io.eksflow.sandbox.iam.Iam;
import io.eksflow.sandbox.kernel.Calls;
import io.eksflow.sandbox.kernel.Kernel;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.services.sts.StsClient;

/** Role sessions. They are short-lived, so none is saved. */
public final class Sts {
    /** Temporary credentials and whose they are. */
    public record Session(
            String accessKeyId,
            String secretAccessKey,
            String sessionToken,
            String roleArn,
            String name,
            Instant expiresAt) {}

    private final Kernel kernel;
    private final Iam iam;
    private final Map<String, Session> byAccessKey = new HashMap<>();

    public Sts(Kernel kernel, Iam iam) {
        this.kernel = kernel;
        this.iam = iam;
    }

    /** The unexpired session with this access key. */
    public Optional<Session> session(String accessKeyId) {
        return Optional.ofNullable(byAccessKey.get(accessKeyId))
                .filter(session -> session.expiresAt().isAfter(kernel.now()));
    }

    public Session start(String roleArn, String name, Duration length) {
        var ids = kernel.ids();
        var session = new Session(
                "ASIA" + ids.upper(16),
                ids.hex(40),
                ids.hex(200),
                roleArn,
                name,
                kernel.now().plus(length));
        byAccessKey.put(session.accessKeyId(), session);
        return session;
    }

    public StsClient client(Calls calls) {
        return new SandboxStsClient(this, iam, kernel.identity(), calls);
    }
}
