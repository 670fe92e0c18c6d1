metadata: {name: demo, region: us-west-2}
nodeGroups:
  - name: mixed
    instancesDistribution:
      instanceTypes: [t3.large] # sends
      maxPrice: 0.017 # sends
      onDemandBaseCapacity: 1 # sends "OnDemandBaseCapacity":1
      onDemandPercentageAboveBaseCapacity: 35 # sends "OnDemandPercentageAboveBaseCapacity":35
      spotInstancePools: 3 # sends "SpotInstancePools":3
      spotAllocationStrategy: lowest-price # sends
      capacityRebalance: true # sends "CapacityRebalance":true
    cpuCredits: unlimited # sends
    kubeletExtraConfig: {imageGCHighThresholdPercent: 70} # sends imageGCHighThresholdPercent
    clusterDNS: 169.254.20.10 # sends
    maxInstanceLifetime: 86400 # sends "MaxInstanceLifetime":86400
    asgSuspendProcesses: [AZRebalance] # sends
    asgMetricsCollection:
      - granularity: 1Minute # sends
        metrics: [GroupMinSize] # sends
  - name: enclave
    desiredCapacity: 0
    instanceType: m5.xlarge
    enclaveEnabled: true # sends "EnclaveOptions":{"Enabled":true}
    iam:
      instanceRoleARN: arn:aws:iam::111122223333:role/existing-nodes
      instanceProfileARN: arn:aws:iam::111122223333:instance-profile/existing-nodes # sends
  - name: edge
    privateNetworking: true
    outpostARN: arn:aws:outposts:us-west-2:111122223333:outpost/op-0123456789abcdef0 # sends
