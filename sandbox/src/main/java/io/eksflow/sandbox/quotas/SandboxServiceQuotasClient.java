package io.eksflow.sandbox.quotas;

import io.eksflow.sandbox.kernel.AccountIdentity;
import io.eksflow.sandbox.kernel.AwsErrors;
import io.eksflow.sandbox.kernel.Calls;
import io.eksflow.sandbox.kernel.NotModelled;
import java.util.Arrays;
import software.amazon.awssdk.services.servicequotas.ServiceQuotasClient;
import software.amazon.awssdk.services.servicequotas.model.GetAwsDefaultServiceQuotaRequest;
import software.amazon.awssdk.services.servicequotas.model.GetAwsDefaultServiceQuotaResponse;
import software.amazon.awssdk.services.servicequotas.model.GetServiceQuotaRequest;
import software.amazon.awssdk.services.servicequotas.model.GetServiceQuotaResponse;
import software.amazon.awssdk.services.servicequotas.model.NoSuchResourceException;
import software.amazon.awssdk.services.servicequotas.model.ServiceQuota;

final class SandboxServiceQuotasClient implements ServiceQuotasClient {
    private final Quotas quotas;
    private final AccountIdentity identity;
    private final Calls calls;

    SandboxServiceQuotasClient(Quotas quotas, AccountIdentity identity, Calls calls) {
        this.quotas = quotas;
        this.identity = identity;
        this.calls = calls;
    }

    @Override
    public GetServiceQuotaResponse getServiceQuota(GetServiceQuotaRequest request) {
        AwsErrors.onlyFields(request, "ServiceCode", "QuotaCode");
        var quota = find(request.serviceCode(), request.quotaCode());
        return calls.read("servicequotas:GetServiceQuota", request, () -> {
            if (!quotas.hasAppliedValue(quota)) {
                throw AwsErrors.of(
                        NoSuchResourceException.builder(),
                        400,
                        "NoSuchResourceException",
                        "The request failed because the specified quota and service do not exist.");
            }
            return GetServiceQuotaResponse.builder()
                    .quota(describe(quota, quotas.of(quota)))
                    .build();
        });
    }

    @Override
    public GetAwsDefaultServiceQuotaResponse getAWSDefaultServiceQuota(GetAwsDefaultServiceQuotaRequest request) {
        var quota = find(request.serviceCode(), request.quotaCode());
        return calls.read(
                "servicequotas:GetAWSDefaultServiceQuota",
                request,
                () -> GetAwsDefaultServiceQuotaResponse.builder()
                        .quota(describe(quota, quota.defaultValue))
                        .build());
    }

    private static Quota find(String service, String code) {
        return Arrays.stream(Quota.values())
                .filter(quota -> quota.service.equals(service) && quota.code.equals(code))
                .findFirst()
                .orElseThrow(() -> new NotModelled("quota " + code + " of service " + service));
    }

    private ServiceQuota describe(Quota quota, int value) {
        return ServiceQuota.builder()
                .serviceCode(quota.service)
                .quotaCode(quota.code)
                .quotaName(quota.title)
                .quotaArn(identity.arn("servicequotas", quota.service + "/" + quota.code))
                .value((double) value)
                .unit("None")
                .adjustable(true)
                .build();
    }

    @Override
    public String serviceName() {
        return SERVICE_NAME;
    }

    @Override
    public void close() {}
}
