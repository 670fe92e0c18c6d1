package io.eksflow.sandbox.ec2;

import io.eksflow.sandbox.quotas.Quota;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Security groups and their rules. */
public final class SecurityGroups {
    static final String DEFAULT_NAME = "default";
    private static final Pattern ALLOWED_TEXT = Pattern.compile("[a-zA-Z0-9 ._\\-:/()#,@\\[\\]+=&;{}!$*]{0,255}");

    private final Ec2 ec2;
    private final Ec2State state;

    SecurityGroups(Ec2 ec2) {
        this.ec2 = ec2;
        state = ec2.state;
    }

    public SecurityGroup get(String id) {
        return Ec2Errors.existing(state.securityGroups, id);
    }

    /** The new group allows all outbound traffic and no inbound. */
    public SecurityGroup create(String vpcId, String name, String description, Map<String, String> tags) {
        checkText("name", name);
        checkText("description", description);
        if (name.startsWith("sg-")) {
            throw Ec2Errors.invalid("Value (" + name
                    + ") for parameter GroupName is invalid. Group names may not be in the format sg-*.");
        }
        if (state.securityGroups.values().stream()
                .anyMatch(group -> group.vpcId().equals(vpcId) && group.name().equalsIgnoreCase(name))) {
            throw Ec2Errors.error(
                    "InvalidGroup.Duplicate",
                    "The security group '" + name + "' already exists for VPC '" + vpcId + "'");
        }
        return put(ec2.newId("sg"), vpcId, name, description, tags);
    }

    /** Returns the new rule's ID. */
    public String authorize(String groupId, SecurityGroup.Rule rule) {
        var group = get(groupId);
        checkText("rule description", rule.description());
        checkPeer(group, rule.peer());
        if (Set.of("tcp", "udp").contains(rule.protocol())
                && (rule.fromPort() < 0 || rule.toPort() > 65535 || rule.fromPort() > rule.toPort())) {
            throw Ec2Errors.invalid("Invalid value for portRange. Must specify both from and to ports with TCP/UDP.");
        }
        if (group.rules().values().stream().anyMatch(rule::sameTraffic)) {
            throw Ec2Errors.error(
                    "InvalidPermission.Duplicate",
                    "the specified rule \"peer: " + rule.peer() + ", " + rule.protocol() + ", ALLOW\" already exists");
        }
        long sameWay = group.rules().values().stream()
                .filter(other -> other.egress() == rule.egress())
                .count();
        ec2.checkQuota(
                Quota.RULES_PER_SECURITY_GROUP,
                sameWay,
                "RulesPerSecurityGroupLimitExceeded",
                "rules per security group");
        var id = ec2.newId("sgr");
        group.rules().put(id, rule);
        return id;
    }

    /** Returns whether there was such a rule. */
    public boolean revoke(String groupId, SecurityGroup.Rule rule) {
        return get(groupId).rules().values().removeIf(rule::sameTraffic);
    }

    /** Whether an interface or another group's rule would make {@link #delete} fail. */
    public boolean inUse(String id) {
        return state.interfaces.values().stream()
                        .anyMatch(holder -> holder.groupIds().contains(id))
                || state.securityGroups.values().stream()
                        .filter(other -> !other.id().equals(id))
                        .anyMatch(other -> other.rules().values().stream()
                                .anyMatch(rule -> rule.peer().equals(id)));
    }

    public void delete(String id) {
        if (get(id).name().equals(DEFAULT_NAME)) {
            throw Ec2Errors.error(
                    "CannotDelete",
                    "the specified group: \"" + id + "\" name: \"default\" cannot be deleted by a user");
        }
        if (inUse(id)) {
            throw Ec2Errors.error("DependencyViolation", "resource " + id + " has a dependent object");
        }
        state.securityGroups.remove(id);
    }

    SecurityGroup put(String id, String vpcId, String name, String description, Map<String, String> tags) {
        ec2.networks().vpc(vpcId);
        var group = new SecurityGroup(id, vpcId, name, description, new TreeMap<>(), Tags.checked(tags));
        group.rules().put(ec2.newId("sgr"), SecurityGroup.Rule.ALL_OUTBOUND);
        state.securityGroups.put(id, group);
        return group;
    }

    private void checkPeer(SecurityGroup group, String peer) {
        if (peer.startsWith("sg-")) {
            if (!get(peer).vpcId().equals(group.vpcId())) {
                throw Ec2Errors.error(
                        "InvalidGroup.NotFound", "You have specified two resources that belong to different networks.");
            }
        } else if (!peer.startsWith("pl-")) {
            Cidrs.block(peer);
        }
    }

    private static void checkText(String what, String text) {
        if (!ALLOWED_TEXT.matcher(text).matches()) {
            throw Ec2Errors.invalid(
                    "Invalid security group " + what
                            + ". Valid values are strings less than 256 characters from the following set:  a-zA-Z0-9. _-:/()#,@[]+=&;{}!$*");
        }
    }
}
