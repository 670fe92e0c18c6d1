package io.eksflow.sandbox.quotas;

import io.eksflow.sandbox.kernel.Behaviour;
import io.eksflow.sandbox.kernel.Calls;
import io.eksflow.sandbox.kernel.Kernel;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.services.servicequotas.ServiceQuotasClient;

/** This account's quota values. */
public final class Quotas {
    /** The values that differ from AWS's defaults. */
    public record State(Map<Quota, Integer> applied) {
        public State() {
            this(new TreeMap<>());
        }
    }

    /** Some quotas have no applied value until they are raised, and only their default can be read. */
    public static final Behaviour<Boolean> DEFAULTS_NOT_APPLIED = Behaviour.flag("quotaDefaultsNotApplied", false);

    private final Kernel kernel;
    private final State state;

    public Quotas(Kernel kernel, State state) {
        this.kernel = kernel;
        this.state = state;
    }

    public int of(Quota quota) {
        return state.applied().getOrDefault(quota, quota.defaultValue);
    }

    public void set(Quota quota, int value) {
        state.applied().put(quota, value);
    }

    public ServiceQuotasClient client(Calls calls) {
        return new SandboxServiceQuotasClient(this, kernel.identity(), calls);
    }

    boolean hasAppliedValue(Quota quota) {
        return state.applied().containsKey(quota) || !kernel.behaviours().isOn(DEFAULTS_NOT_APPLIED);
    }
}
