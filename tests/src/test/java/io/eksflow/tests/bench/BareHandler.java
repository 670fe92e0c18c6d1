package io.eksflow.tests.bench;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.SdkClient;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.autoscaling.AutoScalingClient;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.cloudwatchlogs.CloudWatchLogsClient;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.eks.EksClient;
import software.amazon.awssdk.services.elasticloadbalancing.ElasticLoadBalancingClient;
import software.amazon.awssdk.services.elasticloadbalancingv2.ElasticLoadBalancingV2Client;
import software.amazon.awssdk.services.eventbridge.EventBridgeClient;
import software.amazon.awssdk.services.iam.IamClient;
import software.amazon.awssdk.services.outposts.OutpostsClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.servicequotas.ServiceQuotasClient;
import software.amazon.awssdk.services.sfn.SfnClient;
import software.amazon.awssdk.services.ssm.SsmClient;
import software.amazon.awssdk.services.sts.StsClient;

/** The yardstick for cold starts: it builds the SDK clients named in its environment and makes a call with the first. */
public final class BareHandler implements RequestStreamHandler {
    /** The services' names, as in the SDK's User-Agent, in the order of their first calls. */
    static final String SERVICES = "BARE_SERVICES";

    /** The HTTP method of the very first call. */
    static final String FIRST_METHOD = "BARE_FIRST_METHOD";

    private final SdkHttpClient http = UrlConnectionHttpClient.create();

    @Override
    public void handleRequest(InputStream input, OutputStream output, Context context) throws IOException {
        if (System.getenv(SERVICES).isEmpty()) {
            answerCloudFormation(output);
            return;
        }
        List<Object> clients = new ArrayList<>();
        for (String service : System.getenv(SERVICES).split(",", -1)) {
            clients.add(client(service));
        }
        try {
            call(clients.get(0));
        } catch (AwsServiceException denied) {
            output.write(denied.statusCode());
        }
    }

    private static void call(Object client) {
        switch (((SdkClient) client).serviceName()) {
            case "s3" -> callBucket((S3Client) client);
            case "states" -> ((SfnClient) client).describeExecution(r -> r.executionArn("bare"));
            case "cloudformation" -> ((CloudFormationClient) client).describeStacks();
            default -> throw new IllegalArgumentException("no handler calls " + client + " first");
        }
    }

    private static void callBucket(S3Client s3) {
        if (System.getenv(FIRST_METHOD).equals("PUT")) {
            s3.putObject(r -> r.bucket("bare").key("bare"), RequestBody.fromString("{}"));
        } else {
            s3.getObjectAsBytes(r -> r.bucket("bare").key("bare"));
        }
    }

    /** For a handler with no client. As for that handler, the host's name cannot be looked up. */
    private void answerCloudFormation(OutputStream output) throws IOException {
        var request = SdkHttpRequest.builder()
                .method(SdkHttpMethod.PUT)
                .uri("https://response.invalid/")
                .build();
        try {
            http.prepareRequest(HttpExecuteRequest.builder().request(request).build())
                    .call();
        } catch (IOException unresolved) {
            output.write(0);
        }
    }

    private Object client(String service) {
        return switch (service) {
            case "S3" -> S3Client.builder().httpClient(http).build();
            case "Auto_Scaling" -> AutoScalingClient.builder().httpClient(http).build();
            case "CloudFormation" ->
                CloudFormationClient.builder().httpClient(http).build();
            case "CloudWatch_Logs" ->
                CloudWatchLogsClient.builder().httpClient(http).build();
            case "EC2" -> Ec2Client.builder().httpClient(http).build();
            case "EKS" -> EksClient.builder().httpClient(http).build();
            case "Elastic_Load_Balancing" ->
                ElasticLoadBalancingClient.builder().httpClient(http).build();
            case "Elastic_Load_Balancing_v2" ->
                ElasticLoadBalancingV2Client.builder().httpClient(http).build();
            case "EventBridge" -> EventBridgeClient.builder().httpClient(http).build();
            case "IAM" -> IamClient.builder().httpClient(http).build();
            case "Outposts" -> OutpostsClient.builder().httpClient(http).build();
            case "SFN" -> SfnClient.builder().httpClient(http).build();
            case "SSM" -> SsmClient.builder().httpClient(http).build();
            case "STS" -> StsClient.builder().httpClient(http).build();
            case "Service_Quotas" ->
                ServiceQuotasClient.builder().httpClient(http).build();
            default -> throw new IllegalArgumentException("no client is known for " + service);
        };
    }
}
