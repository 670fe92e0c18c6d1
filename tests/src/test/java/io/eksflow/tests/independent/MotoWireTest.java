package io.eksflow.tests.independent;

import java.io.IOException;
import java.net.URI;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

@Tag("independent")
class MotoWireTest extends WireSuite {
    private static Moto moto;

    @BeforeAll
    static void start() throws IOException, InterruptedException {
        moto = Moto.start();
    }

    @AfterAll
    static void stop() {
        moto.close();
    }

    @Override
    URI endpoint() {
        return moto.endpoint();
    }

    @Override
    boolean hasCompute() {
        return true;
    }
}
