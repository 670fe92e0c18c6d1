package io.eksflow.sandbox.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.ec2.model.CreateNatGatewayRequest;
import software.amazon.awssdk.services.ec2.model.Ec2Exception;

class KernelTest {
    private final Kernel kernel = new Kernel("us-west-2", 1);
    private final Timeline timeline = kernel.timeline();
    private final Calls calls = kernel.calls(kernel.admin());
    private final List<String> seen = new ArrayList<>();

    private Runnable sleeper(String name, int seconds) {
        return () -> IntStream.range(0, 2).forEach(round -> {
            timeline.sleep(Duration.ofSeconds(seconds));
            seen.add(name);
        });
    }

    private void allocate(Calls gate) {
        gate.write("ec2:AllocateAddress", "request", () -> seen.add("allocated"));
    }

    @Test
    void fibersInterleaveByVirtualTime() {
        Instant start = kernel.now();
        timeline.spawn(sleeper("slow", 3));
        timeline.spawn(sleeper("quick", 2));
        timeline.drain();
        assertThat(seen).containsExactly("quick", "slow", "quick", "slow");
        assertThat(kernel.now()).isEqualTo(start.plusSeconds(6));
    }

    @Test
    void aFiberDoesNotRunPastTheSleeperOutside() {
        timeline.spawn(sleeper("fiber", 2));
        timeline.sleep(Duration.ofSeconds(3));
        assertThat(seen).containsExactly("fiber");
    }

    @Test
    void anErrorInAFiberReachesWhoeverDrivesTime() {
        timeline.spawn(() -> {
            throw new NotModelled("this");
        });
        assertThatThrownBy(timeline::drain).isInstanceOf(NotModelled.class);
    }

    @Test
    void theSdkRepeatsACallWhoseReplyWasLost() {
        kernel.faults().inject(Fault.LOST_REPLY, "ec2:AllocateAddress");
        allocate(calls);
        assertThat(seen).hasSize(2);
    }

    @Test
    void withoutRetriesALostReplySurfaces() {
        kernel.faults().inject(Fault.LOST_REPLY, "ec2:AllocateAddress");
        assertThatThrownBy(() -> allocate(calls.withoutRetries())).isInstanceOf(SdkClientException.class);
        assertThat(seen).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "THROTTLED,3,RequestLimitExceeded",
        "SERVER_ERROR,3,InternalError",
        "ACCESS_DENIED,1,UnauthorizedOperation"
    })
    void refusedCallsChangeNothing(Fault fault, int attempts, String code) {
        kernel.faults().inject(fault, "ec2:AllocateAddress").always();
        assertThatThrownBy(() -> allocate(calls)).isInstanceOf(Ec2Exception.class);
        assertThat(kernel.log()).extracting(Call::error).hasSize(attempts).containsOnly(code);
        assertThat(seen).isEmpty();
    }

    @Test
    void aKilledHandlerCannotCleanUp() {
        kernel.faults().inject(Fault.KILLED, "ec2:AllocateAddress");
        timeline.spawn(() -> {
            try {
                allocate(calls);
            } finally {
                calls.write("ec2:ReleaseAddress", "request", () -> seen.add("released"));
            }
        });
        timeline.drain();
        assertThat(seen).containsExactly("allocated");
    }

    @Test
    void cloudFormationThrottlesWhatExceedsItsBurst() {
        for (int i = 0; i < 60; i++) {
            timeline.spawn(() -> {
                try {
                    calls.withoutRetries().read("cloudformation:DescribeStacks", "request", () -> true);
                } catch (AwsServiceException e) {
                    seen.add(e.awsErrorDetails().errorCode());
                }
            });
        }
        timeline.drain();
        assertThat(seen).hasSize(10).containsOnly("Throttling");
    }

    @Test
    void onlyFieldsThatTheCallerSetCountAsUnmodelled() {
        CreateNatGatewayRequest request =
                CreateNatGatewayRequest.builder().subnetId("subnet-1").build();
        AwsErrors.onlyFields(request, "SubnetId");
        assertThatThrownBy(() -> AwsErrors.onlyFields(
                        request.toBuilder().clientToken("t").build(), "SubnetId"))
                .hasMessageContaining("ClientToken");
    }

    @Test
    void aRestoredKernelContinuesItsIds() {
        String first = kernel.ids().uuid();
        assertThat(new Kernel(kernel.state()).ids().uuid())
                .isEqualTo(kernel.ids().uuid())
                .isNotEqualTo(first);
    }
}
