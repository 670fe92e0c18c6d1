package io.eksflow.plan;

import io.eksflow.addon.AddonInspector;
import io.eksflow.address.AddressInspector;
import io.eksflow.cluster.ClusterInspector;
import io.eksflow.cluster.FargateInspector;
import io.eksflow.identity.AccessInspector;
import io.eksflow.identity.OidcInspector;
import io.eksflow.identity.PodIdentityInspector;
import io.eksflow.identity.ServiceAccountInspector;
import io.eksflow.nodegroup.NodegroupInspector;
import io.eksflow.outpost.OutpostInspector;
import io.eksflow.removal.DeletionInspector;
import io.eksflow.runtime.Platform;
import io.eksflow.scaling.ScalingTagInspector;
import io.eksflow.scaling.UpdateConfigInspector;
import io.eksflow.survey.Survey;
import io.eksflow.traffic.TrafficInspector;

/** Everything that is compared with the account. Within a lane, plans list changes in this order. */
public enum Subject {
    ADDRESSES,
    CLUSTER,
    FARGATE,
    OIDC,
    OUTPOSTS,
    NODEGROUPS,
    SCALING_TAGS,
    UPDATE_CONFIG,
    TRAFFIC,
    ACCESS,
    SERVICE_ACCOUNTS,
    POD_IDENTITIES,
    ADDONS,
    DELETION;

    Inspector inspector(Platform platform, Survey survey) {
        return switch (this) {
            case ADDRESSES -> new AddressInspector(platform, survey);
            case CLUSTER -> new ClusterInspector(platform, survey);
            case FARGATE -> new FargateInspector(platform, survey);
            case OIDC -> new OidcInspector(platform, survey);
            case OUTPOSTS -> new OutpostInspector(platform, survey);
            case NODEGROUPS -> new NodegroupInspector(platform, survey);
            case SCALING_TAGS -> new ScalingTagInspector(platform, survey);
            case UPDATE_CONFIG -> new UpdateConfigInspector(platform, survey);
            case TRAFFIC -> new TrafficInspector(platform, survey);
            case ACCESS -> new AccessInspector(platform, survey);
            case SERVICE_ACCOUNTS -> new ServiceAccountInspector(platform, survey);
            case POD_IDENTITIES -> new PodIdentityInspector(platform, survey);
            case ADDONS -> new AddonInspector(platform, survey);
            case DELETION -> new DeletionInspector(platform, survey);
        };
    }
}
