package io.eksflow.runtime;

import io.eksflow.run.Step;
import io.eksflow.run.StepRunner;
import java.time.Duration;
import java.util.stream.Stream;

/** Every Lambda function. Classes are named as text so that a function loads only its own, as Lambda itself does. */
public enum Handlers {
    LOAD_REQUEST("request.LoadRequest"),
    TAKE_LOCK("lock.TakeLock"),
    RELEASE_LOCK("lock.ReleaseLock"),
    REVOKE_LOCK("lock.RevokeLock"),
    FREE_REVOKED_LOCK("lock.FreeRevokedLock"),
    CLOSE_ENDED_RUNS("trigger.CloseEndedRuns"),
    RECEIVE_EVENT("trigger.ReceiveEvent"),
    RECEIVE_RESOURCE_REQUEST("trigger.ReceiveResourceRequest"),
    WATCH_RUN("trigger.WatchRun"),
    ANSWER_FOR_WATCHDOG("trigger.AnswerForWatchdog"),
    ANSWER_FOR_RECEIVER("trigger.AnswerForReceiver"),
    INSPECT_CLUSTER("survey.InspectCluster"),
    INSPECT_ITEMS("plan.InspectItems"),
    MAKE_PLAN("plan.MakePlan"),
    LIST_BATCH("plan.ListBatch"),
    RECORD_FAILURE("report.RecordFailure"),
    REPORT("report.Report"),
    ALLOCATE_ADDRESS("address.AllocateAddress"),
    RELEASE_ADDRESS("address.ReleaseAddress"),
    DEPLOY_CLUSTER_STACK("cluster.DeployClusterStack"),
    RETAG_RESOURCES("stack.RetagResources"),
    UPDATE_CLUSTER("cluster.UpdateCluster"),
    SET_LOG_RETENTION("cluster.SetLogRetention"),
    CREATE_FARGATE_PROFILES("cluster.CreateFargateProfiles"),
    REMOVE_FARGATE_PROFILES("cluster.RemoveFargateProfiles"),
    DEPLOY_NODEGROUP_STACK("nodegroup.DeployNodegroupStack"),
    CONFIGURE_NODEGROUP("nodegroup.ConfigureNodegroup"),
    ROLL_NODEGROUP("nodegroup.RollNodegroup"),
    AWAIT_NODES("nodegroup.AwaitNodes"),
    REPLACE_NODES("nodegroup.ReplaceNodes"),
    DRAIN_NODES("nodegroup.DrainNodes"),
    TAG_SCALING_GROUPS("scaling.TagScalingGroups"),
    SET_UPDATE_CONFIG("scaling.SetUpdateConfig"),
    ATTACH_TARGET_GROUPS("traffic.AttachTargetGroups"),
    AWAIT_HEALTHY_TARGETS("traffic.AwaitHealthyTargets"),
    DETACH_TARGET_GROUPS("traffic.DetachTargetGroups"),
    AWAIT_DEREGISTRATION("traffic.AwaitDeregistration"),
    FIND_OUTPOST_ZONE("outpost.FindOutpostZone"),
    LIST_VPC_SUBNETS("outpost.ListVpcSubnets"),
    CHOOSE_OUTPOST_CIDRS("outpost.ChooseOutpostCidrs"),
    EXTEND_CLUSTER_STACK("outpost.ExtendClusterStack"),
    PUT_ACCESS_ENTRY("identity.PutAccessEntry"),
    REMOVE_ACCESS_ENTRY("identity.RemoveAccessEntry"),
    CREATE_OIDC_PROVIDER("identity.CreateOidcProvider"),
    REMOVE_OIDC_PROVIDER("identity.RemoveOidcProvider"),
    DEPLOY_ROLE_STACK("identity.DeployRoleStack"),
    DELETE_ROLE_STACK("identity.DeleteRoleStack"),
    PUT_SERVICE_ACCOUNT("identity.PutServiceAccount"),
    REMOVE_SERVICE_ACCOUNT("identity.RemoveServiceAccount"),
    PUT_POD_IDENTITY("identity.PutPodIdentity"),
    REMOVE_POD_IDENTITY("identity.RemovePodIdentity"),
    INSTALL_ADDON("addon.InstallAddon"),
    AWAIT_ADDON("addon.AwaitAddon"),
    REMOVE_ADDON("addon.RemoveAddon"),
    DELETE_NODEGROUP("removal.DeleteNodegroup"),
    REMOVE_LOAD_BALANCERS("removal.RemoveLoadBalancers"),
    DELETE_CLUSTER_STACK("removal.DeleteClusterStack"),
    VERIFY_DELETION("removal.VerifyDeletion");

    /** No invocation that writes outlives this, which is what lets a lock be taken over safely. */
    public static final Duration TIMEOUT = Duration.ofSeconds(60);
    /** For handlers that only read the account, and may have to page through a large one. */
    private static final Duration READING_TIMEOUT = Duration.ofMinutes(5);

    private final String className;

    Handlers(String className) {
        this.className = "io.eksflow." + className;
    }

    public static Handlers named(String simpleName) {
        return Stream.of(values())
                .filter(handler -> handler.simpleName().equals(simpleName))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no handler named " + simpleName));
    }

    /** Also the placeholder that stands for the function's ARN in the workflows. */
    public String simpleName() {
        return className.substring(className.lastIndexOf('.') + 1);
    }

    public Duration timeout() {
        return this == INSPECT_CLUSTER || this == INSPECT_ITEMS || this == MAKE_PLAN || this == REPORT
                ? READING_TIMEOUT
                : TIMEOUT;
    }

    public Handler<?, ?> create(Platform platform) {
        try {
            Object made =
                    Class.forName(className).getConstructor(Platform.class).newInstance(platform);
            return made instanceof Step<?> step ? new StepRunner<>(platform, this, step) : (Handler<?, ?>) made;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot make handler " + className, e);
        }
    }
}
