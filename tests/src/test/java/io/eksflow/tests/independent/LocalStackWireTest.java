package io.eksflow.tests.independent;

import java.net.URI;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.testcontainers.localstack.LocalStackContainer;

/** Runs only on a Docker engine that was named, so that a test run never goes looking for one. */
@Tag("independent")
@EnabledIfEnvironmentVariable(
        named = "DOCKER_HOST",
        matches = ".+",
        disabledReason = "LocalStack needs Docker; name its engine in DOCKER_HOST")
class LocalStackWireTest extends WireSuite {
    private static LocalStackContainer localStack;

    @BeforeAll
    static void start() {
        localStack = new LocalStackContainer("localstack/localstack:4.14.0");
        localStack.start();
    }

    @AfterAll
    static void stop() {
        localStack.stop();
    }

    @Override
    URI endpoint() {
        return localStack.getEndpoint();
    }

    /** The free image has none of the three. */
    @Override
    boolean hasCompute() {
        return false;
    }
}
