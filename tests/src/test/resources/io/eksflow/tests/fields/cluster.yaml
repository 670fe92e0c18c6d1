metadata:
  name: other-name # sends
  region: eu-west-1 # sends
  version: "1.34" # sends "Version":"1.34"
  tags: {team: tagged} # sends tagged
availabilityZones: [eu-west-1c, eu-west-1d] # sends eu-west-1d
deletionProtection: true # sends DeletionProtection=true
vpc:
  cidr: 10.77.0.0/16 # sends
  autoAllocateIPv6: true # sends AmazonProvidedIpv6CidrBlock
  hostnameType: resource-name # sends
  nat:
    gateway: HighlyAvailable # sends NATGatewayEUWEST1D
  clusterEndpoints:
    privateAccess: true # sends "EndpointPrivateAccess":true
  publicAccessCIDRs: [203.0.113.0/24] # sends
  extraCIDRs: [10.88.0.0/16] # sends
  extraIPv6CIDRs: ["2001:db8::/32"] # sends
  controlPlaneOnPrivateSubnets: true # sends "SubnetIds":[{"Ref":"SubnetPrivate
kubernetesNetworkConfig:
  serviceIPv4CIDR: 172.21.0.0/16 # sends
iam:
  serviceRolePermissionsBoundary: arn:aws:iam::111122223333:policy/service-boundary # sends
  fargatePodExecutionRolePermissionsBoundary: arn:aws:iam::111122223333:policy/fargate-boundary # sends
  vpcResourceControllerPolicy: false # drops AmazonEKSVPCResourceController
accessConfig:
  authenticationMode: API # sends "AuthenticationMode":"API"
  bootstrapClusterCreatorAdminPermissions: false # drops role/admin
  accessEntries:
    - principalARN: arn:aws:iam::111122223333:role/platform # sends
      accessPolicies:
        - {policyARN: "arn:aws:eks::aws:cluster-access-policy/AmazonEKSClusterAdminPolicy", accessScope: {type: cluster}}
    - principalARN: arn:aws:iam::111122223333:role/developers
      kubernetesGroups: [grouped] # sends
      kubernetesUsername: user-named # sends
      accessPolicies:
        - policyARN: arn:aws:eks::aws:cluster-access-policy/AmazonEKSViewPolicy # sends
          accessScope:
            type: namespace # sends Type=namespace
            namespaces: [shop] # sends
    - principalARN: arn:aws:iam::111122223333:role/windows
      type: EC2_WINDOWS # sends
identityProviders:
  - type: oidc
    name: company # sends
    issuerURL: https://login.example.com # sends
    clientID: client-id # sends
    usernameClaim: user-claim # sends
    usernamePrefix: user-prefix # sends
    groupsClaim: groups-claim # sends
    groupsPrefix: groups-prefix # sends
    requiredClaims: {aud: required-claim} # sends required-claim
    tags: {team: provider-tag} # sends provider-tag
fargateProfiles:
  - name: serverless # sends
    tags: {team: profile-tag} # sends profile-tag
    selectors:
      - namespace: batch-jobs # sends
        labels: {run: selected} # sends selected
cloudWatch:
  clusterLogging:
    enableTypes: [controllerManager] # sends
    logRetentionInDays: 60 # sends RetentionInDays=60
secretsEncryption:
  keyARN: arn:aws:kms:eu-west-1:111122223333:key/secrets # sends
zonalShiftConfig:
  enabled: true # sends "ZonalShiftConfig":{"Enabled":true}
upgradePolicy:
  supportType: STANDARD # sends "SupportType":"STANDARD"
controlPlaneScalingConfig:
  tier: tier-xl # sends
addonsConfig:
  disableDefaultAddons: true # drops AddonName=kube-proxy
addons: [{name: vpc-cni}]
---
apiVersion: eksflow.io/v1alpha1
kind: ClusterExtras
addresses:
  - name: partner-facing # sends
    retain: true # sends retain
  - name: natgw-eu-west-1c
    allocationId: eipalloc-0aaa1111 # sends
