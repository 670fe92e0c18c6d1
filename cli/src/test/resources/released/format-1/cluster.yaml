apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata:
  name: identity
  region: us-west-2
  tags: {team: core}

accessConfig:
  authenticationMode: API
  accessEntries:
    - principalARN: arn:aws:iam::111122223333:role/shop-developers
      accessPolicies:
        - policyARN: arn:aws:eks::aws:cluster-access-policy/AmazonEKSEditPolicy
          accessScope: {type: namespace, namespaces: [shop]}
    - principalARN: arn:aws:iam::111122223333:role/auditors
      kubernetesGroups: [auditors]

iam:
  # Also gives vpc-cni a role of its own, so that nodes do without its policy.
  withOIDC: true
  serviceAccounts:
    - metadata: {name: catalogue, namespace: shop}
      attachPolicyARNs: [arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess]
    # A Helm chart will create this ServiceAccount, and needs only the role.
    - metadata: {name: aws-load-balancer-controller, namespace: kube-system}
      roleOnly: true
      roleName: identity-load-balancer-controller
      wellKnownPolicies: {awsLoadBalancerController: true}
  podIdentityAssociations:
    - namespace: shop
      serviceAccountName: orders
      createServiceAccount: true
      permissionPolicy:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [sqs:SendMessage]
            Resource: arn:aws:sqs:us-west-2:111122223333:orders

addons:
  - name: eks-pod-identity-agent
  - name: aws-ebs-csi-driver
    useDefaultPodIdentityAssociations: true
  - name: coredns
    version: latest
    configurationValues: |
      replicaCount: 3

managedNodeGroups:
  - name: general
    instanceType: m6i.large
    desiredCapacity: 2
    privateNetworking: true

nodeGroups:
  - name: batch
    privateNetworking: true
    propagateASGTags: true
    ssh: {publicKeyName: operators}
---
apiVersion: eksflow.io/v1alpha1
kind: ClusterExtras
addresses:
  - name: natgw
