package io.eksflow.sandbox.ec2;

import static io.eksflow.sandbox.cloudformation.Region.awsError;
import static io.eksflow.sandbox.cloudformation.Region.resource;
import static io.eksflow.sandbox.cloudformation.Region.template;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eksflow.sandbox.cloudformation.Region;
import io.eksflow.sandbox.ssm.Ssm;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.InstanceTypeOffering;
import software.amazon.awssdk.services.ec2.model.LocationType;

class MachinesTest {
    private static final String ARM_IMAGE =
            "/aws/service/eks/optimized-ami/1.35/amazon-linux-2023/arm64/standard/recommended/image_id";

    private final Region region = new Region("us-east-1");
    private final Ec2Client client = region.ec2.client(region.calls);
    private final Ssm ssm = new Ssm(region.kernel, region.ec2);

    @ParameterizedTest
    @CsvSource({
        "m5.large,x86_64,2,8192,0,0",
        "t4g.small,arm64,2,2048,0,0",
        "c5n.large,x86_64,2,5376,0,0",
        "p3.8xlarge,x86_64,32,249856,4,0",
        "inf2.xlarge,x86_64,4,16384,0,1"
    })
    void typesAreDescribed(String name, String architecture, int vcpus, long memory, int gpus, int neurons) {
        var info = client.describeInstanceTypes(request -> request.instanceTypesWithStrings(name))
                .instanceTypes()
                .get(0);

        assertThat(info.processorInfo().supportedArchitecturesAsStrings()).containsExactly(architecture);
        assertThat(info.vCpuInfo().defaultVCpus()).isEqualTo(vcpus);
        assertThat(info.memoryInfo().sizeInMiB()).isEqualTo(memory);
        assertThat(info.gpuInfo() == null ? 0 : info.gpuInfo().gpus().get(0).count())
                .isEqualTo(gpus);
        assertThat(
                        info.neuronInfo() == null
                                ? 0
                                : info.neuronInfo().neuronDevices().get(0).count())
                .isEqualTo(neurons);
    }

    @Test
    void notEveryZoneOffersAType() {
        region.ec2.seeds().withdrawType("m5.large", "us-east-1b");

        assertThat(client.describeInstanceTypeOfferingsPaginator(
                                request -> request.locationType(LocationType.AVAILABILITY_ZONE)
                                        .filters(Filter.builder()
                                                .name("instance-type")
                                                .values("m5.large")
                                                .build()))
                        .instanceTypeOfferings())
                .map(InstanceTypeOffering::location)
                .containsExactly("us-east-1a", "us-east-1c", "us-east-1d", "us-east-1f");
    }

    @Test
    void anImageStartsOnlyOnItsOwnArchitecture() {
        var image = ssm.value(ARM_IMAGE).orElseThrow();
        Function<String, Instance> launch = type -> region.ec2
                .instances()
                .launch(new Instances.Launch("subnet-0000000000000000a", type, image, List.of(), null, Map.of()));

        assertThat(launch.apply("m6g.large").privateDnsName()).isEqualTo("ip-10-10-0-4.ec2.internal");
        assertThatThrownBy(() -> launch.apply("m5.large")).satisfies(awsError("InvalidParameterValue", "architecture"));
    }

    @Test
    void recommendedImagesMoveOnAndAmazonLinux2HasEnded() {
        var old = ssm.value(ARM_IMAGE);
        region.ec2.images().publishRelease();

        assertThat(ssm.value(ARM_IMAGE)).isPresent().isNotEqualTo(old);
        assertThat(ssm.value("/aws/service/eks/optimized-ami/1.32/amazon-linux-2/recommended/image_id"))
                .isPresent();
        assertThat(ssm.value("/aws/service/eks/optimized-ami/1.33/amazon-linux-2/recommended/image_id"))
                .isEmpty();
        assertThat(ssm.value("/aws/service/bottlerocket/aws-k8s-1.35-nvidia-fips/x86_64/latest/image_id"))
                .isPresent();
    }

    @Test
    void aStackUpdateAddsATemplateVersionAndKeepsTheDefault() {
        var body = template(
                resource("Template", "EC2::LaunchTemplate", "'LaunchTemplateData':{'InstanceType':'m5.large'}"));
        var id = region.create("nodes", body).resource("Template").physicalId;

        region.update("nodes", body.replace("m5", "c5"));

        assertThat(client.describeLaunchTemplateVersions(
                                request -> request.launchTemplateId(id).versions("$Default", "$Latest"))
                        .launchTemplateVersions())
                .map(version -> version.launchTemplateData().instanceTypeAsString())
                .containsExactly("m5.large", "c5.large");
    }
}
