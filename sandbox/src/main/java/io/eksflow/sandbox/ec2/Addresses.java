package io.eksflow.sandbox.ec2;

import io.eksflow.sandbox.kernel.Behaviour;
import io.eksflow.sandbox.quotas.Quota;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/** Elastic IPs. */
public final class Addresses {
    /** How long reads miss an allocation, disassociation or release made through the API. */
    public static final Behaviour<Duration> READ_LAG =
            Behaviour.lag("addressReadLag", Duration.ofSeconds(2), Duration.ofSeconds(20));

    /** Releasing a NAT gateway's address answers AuthFailure, as users report, and not the documented code. */
    public static final Behaviour<Boolean> HELD_IS_AUTH_FAILURE = Behaviour.flag("heldAddressIsAuthFailure", true);

    /** A released address goes straight to another account, so releasing it again answers AuthFailure. */
    public static final Behaviour<Boolean> RELEASED_IS_TAKEN = Behaviour.flag("releasedAddressIsTaken", false);

    private final Ec2 ec2;
    private final Ec2State state;
    private final StaleAddresses stale;

    Addresses(Ec2 ec2, StaleAddresses stale) {
        this.ec2 = ec2;
        this.stale = stale;
        state = ec2.state;
    }

    public Address get(String allocationId) {
        return Ec2Errors.existing(state.addresses, allocationId);
    }

    public List<Address> all() {
        return List.copyOf(state.addresses.values());
    }

    /** Allocates an address that reads see at once. */
    public Address allocate(Map<String, String> tags) {
        return allocate(ec2.newId("eipalloc"), tags);
    }

    public Address allocate(String allocationId, Map<String, String> tags) {
        ec2.checkQuota(Quota.ELASTIC_IPS, state.addresses.size(), "AddressLimitExceeded", "addresses");
        // From the range reserved for benchmarks, so that no output names a real host.
        int n = state.publicIps++;
        return put(
                new Address(allocationId, "198.18." + n / 250 + "." + (n % 250 + 1), null, null, Tags.checked(tags)));
    }

    public void associate(String allocationId, String interfaceId) {
        var address = get(allocationId);
        ec2.interfaces().get(interfaceId);
        if (address.associationId() != null) {
            throw Ec2Errors.error(
                    "Resource.AlreadyAssociated", "Elastic IP address [" + allocationId + "] is already associated");
        }
        put(new Address(allocationId, address.publicIp(), ec2.newId("eipassoc"), interfaceId, address.tags()));
    }

    public void disassociate(String associationId) {
        var address = withAssociation(associationId);
        if (heldByService(address)) {
            throw heldError("OperationNotPermitted", address);
        }
        detach(address);
        stale.changed(address.id(), address);
    }

    public void release(String allocationId) {
        if (state.releasedAddresses.contains(allocationId)
                && ec2.kernel.behaviours().isOn(RELEASED_IS_TAKEN)) {
            throw authFailure();
        }
        var address = get(allocationId);
        if (address.associationId() != null) {
            throw heldError("InvalidIPAddress.InUse", address);
        }
        state.addresses.remove(allocationId);
        state.releasedAddresses.add(allocationId);
        stale.changed(allocationId, address);
    }

    Address allocateUnseen(Map<String, String> tags) {
        var address = allocate(tags);
        stale.changed(address.id(), null);
        return address;
    }

    Map<String, Address> visible() {
        return stale.view(state.addresses);
    }

    void detachFrom(String interfaceId) {
        all().stream()
                .filter(address -> interfaceId.equals(address.interfaceId()))
                .forEach(this::detach);
    }

    private Address withAssociation(String associationId) {
        return all().stream()
                .filter(address -> associationId.equals(address.associationId()))
                .findFirst()
                .orElseThrow(() -> Ec2Errors.notFound(associationId));
    }

    private boolean heldByService(Address address) {
        return address.interfaceId() != null
                && !ec2.interfaces().get(address.interfaceId()).type().equals("interface");
    }

    private AwsServiceException heldError(String documentedCode, Address address) {
        return heldByService(address) && ec2.kernel.behaviours().isOn(HELD_IS_AUTH_FAILURE)
                ? authFailure()
                : Ec2Errors.error(documentedCode, "Address " + address.publicIp() + " is in use.");
    }

    private static AwsServiceException authFailure() {
        return Ec2Errors.error("AuthFailure", "You do not have permission to access the specified resource.");
    }

    private void detach(Address address) {
        put(new Address(address.id(), address.publicIp(), null, null, address.tags()));
    }

    private Address put(Address address) {
        state.addresses.put(address.id(), address);
        return address;
    }
}
