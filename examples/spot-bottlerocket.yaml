# Spot capacity on Bottlerocket: Arm types picked by size, and an x86 mix with one on-demand node.
apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig

metadata:
  name: thrifty
  region: us-west-2

managedNodeGroups:
  - name: arm
    amiFamily: Bottlerocket
    spot: true
    instanceSelector: {vCPUs: 2, memory: 8GiB, cpuArchitecture: arm64, deny: "^t"}
    minSize: 2
    maxSize: 10
    privateNetworking: true

nodeGroups:
  - name: mixed
    amiFamily: Bottlerocket
    minSize: 2
    maxSize: 10
    privateNetworking: true
    instancesDistribution:
      instanceTypes: [m5.large, m5a.large, m6i.large]
      onDemandBaseCapacity: 1
      onDemandPercentageAboveBaseCapacity: 0
      spotAllocationStrategy: price-capacity-optimized
      capacityRebalance: true
    bottlerocket:
      settings:
        kernel:
          sysctl: {vm.max_map_count: "262144"}
