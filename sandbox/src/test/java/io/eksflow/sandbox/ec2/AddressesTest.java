package io.eksflow.sandbox.ec2;

import static io.eksflow.sandbox.cloudformation.Region.awsError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eksflow.sandbox.cloudformation.Region;
import io.eksflow.sandbox.kernel.Fault;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.Filter;

class AddressesTest {
    private final Region region = new Region("us-west-2");
    private final Ec2Client client = region.ec2.client(region.calls);

    @Test
    void readsLagBehindAllocationAndRelease() {
        var id = client.allocateAddress().allocationId();
        assertThatThrownBy(() -> client.describeAddresses(request -> request.allocationIds(id)))
                .satisfies(awsError("InvalidAllocationID.NotFound", id));
        region.kernel.timeline().sleep(Addresses.READ_LAG.usual());
        assertThat(client.describeAddresses().addresses()).hasSize(1);

        client.releaseAddress(request -> request.allocationId(id));
        assertThat(client.describeAddresses().addresses()).hasSize(1);
        region.kernel.timeline().sleep(Addresses.READ_LAG.usual());
        assertThat(client.describeAddresses().addresses()).isEmpty();
    }

    @Test
    void theSdkRetryAfterALostReplyLeaksAnAddress() {
        region.kernel.faults().inject(Fault.LOST_REPLY, "ec2:AllocateAddress");

        client.allocateAddress();

        assertThat(region.ec2.addresses().all()).hasSize(2);
    }

    @Test
    void theSixthAddressIsRefused() {
        IntStream.range(0, 5).forEach(i -> client.allocateAddress());

        assertThatThrownBy(client::allocateAddress).satisfies(awsError("AddressLimitExceeded", "maximum"));
    }

    @ParameterizedTest
    @CsvSource({"true,AuthFailure", "false,InvalidIPAddress.InUse"})
    void aNatGatewayHoldsItsAddressUntilItIsDeleted(boolean authFailure, String code) {
        region.kernel.behaviours().set(Addresses.HELD_IS_AUTH_FAILURE, authFailure);
        var id = region.ec2.addresses().allocate(Map.of()).id();
        region.ec2
                .natGateways()
                .delete(region.ec2
                        .seeds()
                        .natGateway("subnet-0000000000000000c", id)
                        .id());

        assertThatThrownBy(() -> client.releaseAddress(request -> request.allocationId(id)))
                .satisfies(awsError(code, ""));
        region.settle();
        assertThat(region.ec2.addresses().get(id).associationId()).isNull();
        client.releaseAddress(request -> request.allocationId(id));
        assertThat(region.ec2.addresses().all()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"a*,3", "a\\*,1", "a?c,1", "a.c,0", "A*,0"})
    void filtersHaveWildcardsAndEscapes(String value, int matches) {
        List.of("a*", "abc", "abbc").forEach(name -> region.ec2.addresses().allocate(Map.of("name", name)));

        assertThat(client.describeAddresses(request -> request.filters(
                                Filter.builder().name("tag:name").values(value).build()))
                        .addresses())
                .hasSize(matches);
    }
}
