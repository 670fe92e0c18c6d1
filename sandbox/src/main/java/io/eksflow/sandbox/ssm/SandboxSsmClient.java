package io.eksflow.sandbox.ssm;

import io.eksflow.sandbox.kernel.AccountIdentity;
import io.eksflow.sandbox.kernel.AwsErrors;
import io.eksflow.sandbox.kernel.Calls;
import java.util.Optional;
import software.amazon.awssdk.services.ssm.SsmClient;
import software.amazon.awssdk.services.ssm.model.GetParameterRequest;
import software.amazon.awssdk.services.ssm.model.GetParameterResponse;
import software.amazon.awssdk.services.ssm.model.GetParametersRequest;
import software.amazon.awssdk.services.ssm.model.GetParametersResponse;
import software.amazon.awssdk.services.ssm.model.Parameter;
import software.amazon.awssdk.services.ssm.model.ParameterNotFoundException;
import software.amazon.awssdk.services.ssm.model.ParameterType;
import software.amazon.awssdk.services.ssm.model.SsmException;

final class SandboxSsmClient implements SsmClient {
    private static final int MAX_NAMES = 10;

    private final Ssm ssm;
    private final AccountIdentity identity;
    private final Calls calls;

    SandboxSsmClient(Ssm ssm, AccountIdentity identity, Calls calls) {
        this.ssm = ssm;
        this.identity = identity;
        this.calls = calls;
    }

    @Override
    public GetParameterResponse getParameter(GetParameterRequest request) {
        return calls.read(
                "ssm:GetParameter",
                request,
                () -> GetParameterResponse.builder()
                        .parameter(parameter(request.name())
                                .orElseThrow(() -> AwsErrors.of(
                                        ParameterNotFoundException.builder(), 400, "ParameterNotFound", "")))
                        .build());
    }

    @Override
    public GetParametersResponse getParameters(GetParametersRequest request) {
        var names = request.names();
        return calls.read("ssm:GetParameters", request, () -> {
            if (names.isEmpty() || names.size() > MAX_NAMES) {
                throw AwsErrors.of(
                        SsmException.builder(),
                        400,
                        "ValidationException",
                        "Value at 'names' failed to satisfy constraint: Member must have length from 1 to 10");
            }
            return GetParametersResponse.builder()
                    .parameters(names.stream()
                            .distinct()
                            .sorted()
                            .flatMap(name -> parameter(name).stream())
                            .toList())
                    .invalidParameters(names.stream()
                            .filter(name -> parameter(name).isEmpty())
                            .toList())
                    .build();
        });
    }

    private Optional<Parameter> parameter(String name) {
        var arn = "arn:" + identity.partition() + ":ssm:" + identity.region() + "::parameter" + name;
        return ssm.value(name)
                .map(value -> Parameter.builder()
                        .name(name)
                        .arn(arn)
                        .type(ParameterType.STRING)
                        .value(value)
                        .build());
    }

    @Override
    public String serviceName() {
        return SERVICE_NAME;
    }

    @Override
    public void close() {}
}
