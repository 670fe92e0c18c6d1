package io.eksflow.runtime;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import io.eksflow.plan.Plan;
import io.eksflow.request.Submission;
import io.eksflow.run.Poll;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Clock;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;

/** Where Lambda enters every function. The function's environment says which handler it is. */
public final class LambdaEntry implements RequestStreamHandler {
    /** The environment variable that holds {@link Handlers#simpleName}. */
    public static final String VARIABLE = "EKSFLOW_HANDLER";

    private final Handler<?, ?> handler;

    public LambdaEntry() {
        // Loading classes is most of a cold start. Every handler needs the mapper and nearly all the bucket, so those
        // two load side by side.
        CompletableFuture<Deployment> reading = CompletableFuture.supplyAsync(LambdaEntry::readDeployment);
        Aws aws = new SdkClients(
                variable("AWS_REGION"), DefaultCredentialsProvider.builder().build(), null);
        aws.s3();
        Deployment deployment = reading.join();
        handler = Handlers.named(variable(VARIABLE))
                .create(new Platform(aws, Clock.systemUTC(), deployment, new Log(System.out::println)));
    }

    @Override
    public void handleRequest(InputStream input, OutputStream output, Context context) throws IOException {
        output.write(handler.invoke(input.readAllBytes()));
    }

    private static Deployment readDeployment() {
        Json.prepareFor(Submission.class, Plan.class, Poll.class);
        return Json.read(variable(Deployment.VARIABLE), Deployment.class);
    }

    private static String variable(String name) {
        return Objects.requireNonNull(System.getenv(name), name + " is not set");
    }
}
