package io.eksflow.sandbox.kernel;

/** Which account and region a sandbox is. */
public record AccountIdentity(String account, String region) {
    public static AccountIdentity in(String region) {
        return new AccountIdentity("111122223333", region);
    }

    public String partition() {
        if (region.startsWith("cn-")) {
            return "aws-cn";
        }
        if (region.startsWith("eusc-")) {
            return "aws-eusc";
        }
        return region.startsWith("us-gov-") ? "aws-us-gov" : "aws";
    }

    public String dnsSuffix() {
        return switch (partition()) {
            case "aws-cn" -> "amazonaws.com.cn";
            case "aws-eusc" -> "amazonaws.eu";
            default -> "amazonaws.com";
        };
    }

    public String arn(String service, String resource) {
        return String.join(":", "arn", partition(), service, region, account, resource);
    }

    /** An ARN without a region, as IAM and STS write them. */
    public String globalArn(String service, String resource) {
        return String.join(":", "arn", partition(), service, "", account, resource);
    }
}
