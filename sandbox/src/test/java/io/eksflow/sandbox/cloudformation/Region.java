package io.eksflow.sandbox.cloudformation;

import static org.assertj.core.api.Assertions.assertThat;

import io.eksflow.sandbox.ec2.Ec2;
import io.eksflow.sandbox.ec2.Ec2State;
import io.eksflow.sandbox.iam.Iam;
import io.eksflow.sandbox.iam.IamState;
import io.eksflow.sandbox.kernel.Calls;
import io.eksflow.sandbox.kernel.Kernel;
import io.eksflow.sandbox.outposts.Outposts;
import io.eksflow.sandbox.quotas.Quotas;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.cloudformation.model.Capability;
import software.amazon.awssdk.services.cloudformation.model.StackStatus;

/** CloudFormation over EC2 and IAM, with the starting network. Templates may use ' for ". */
public final class Region {
    public final Kernel kernel;
    public final Quotas quotas;
    public final Ec2 ec2;
    public final Iam iam;
    public final CloudFormation stacks;
    public final Calls calls;
    public final CloudFormationClient client;

    public Region(String name) {
        kernel = new Kernel(name, 1);
        quotas = new Quotas(kernel, new Quotas.State());
        ec2 = new Ec2(kernel, quotas, new Outposts(kernel, new Outposts.State()), new Ec2State());
        iam = new Iam(kernel, quotas, new IamState());
        stacks = new CloudFormation(
                kernel,
                quotas,
                new CloudFormationState(),
                Stream.concat(ec2.providers().stream(), iam.providers().stream())
                        .toList(),
                url -> Optional.empty());
        calls = kernel.calls(kernel.admin());
        client = stacks.client(calls);
        ec2.seeds().startingNetwork();
    }

    public static String template(String... resources) {
        return json("{'Resources':{" + String.join(",", resources) + "}}");
    }

    public static String json(String text) {
        return text.replace('\'', '"');
    }

    public static String resource(String id, String type, String properties) {
        return "'%s':{'Type':'AWS::%s','Properties':{%s}}".formatted(id, type, properties);
    }

    public static Consumer<Throwable> awsError(String code, String text) {
        return thrown -> assertThat(thrown).isInstanceOfSatisfying(AwsServiceException.class, error -> {
            assertThat(error.awsErrorDetails().errorCode()).isEqualTo(code);
            assertThat(error.awsErrorDetails().errorMessage()).contains(text);
        });
    }

    public Stack start(String name, String body) {
        return stacks.get(client.createStack(request ->
                        request.stackName(name).templateBody(body).capabilities(Capability.CAPABILITY_NAMED_IAM))
                .stackId());
    }

    public Stack create(String name, String body) {
        var stack = start(name, body);
        settle();
        return stack;
    }

    public StackStatus update(String name, String body) {
        client.updateStack(
                request -> request.stackName(name).templateBody(body).capabilities(Capability.CAPABILITY_NAMED_IAM));
        settle();
        return stacks.get(name).status;
    }

    public void delete(String name) {
        client.deleteStack(request -> request.stackName(name));
        settle();
    }

    public void settle() {
        kernel.timeline().drain();
    }

    public static List<String> statuses(Stack stack, String logicalId) {
        return stack.events.stream()
                .filter(event -> event.logicalId().equals(logicalId))
                .map(Stack.Event::status)
                .toList();
    }

    public static List<String> reasons(Stack stack) {
        return stack.events.stream()
                .map(Stack.Event::reason)
                .filter(Objects::nonNull)
                .toList();
    }
}
