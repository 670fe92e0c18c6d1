# No internet gateway, no NAT and no public API endpoint. Nodes reach AWS through VPC endpoints.
apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig

metadata:
  name: vault
  region: us-west-2

vpc:
  cidr: 10.40.0.0/16

privateCluster:
  enabled: true
  additionalEndpointServices: [autoscaling]

cloudWatch:
  clusterLogging:
    enableTypes: [audit, authenticator]
    logRetentionInDays: 90

managedNodeGroups:
  - name: workers
    privateNetworking: true
    disablePodIMDS: true
