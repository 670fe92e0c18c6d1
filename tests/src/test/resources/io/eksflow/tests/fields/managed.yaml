metadata: {name: demo, region: us-west-2}
managedNodeGroups:
  - name: spot
    spot: true # sends "CapacityType":"SPOT"
    instanceTypes: [c5.large] # sends
    releaseVersion: 1.35.0-20260101 # sends
    updateConfig:
      maxUnavailable: 2 # sends "MaxUnavailable":2
    nodeRepairConfig:
      enabled: true # sends "Enabled":true
      maxUnhealthyNodeThresholdCount: 3 # sends "MaxUnhealthyNodeThresholdCount":3
      maxParallelNodesRepairedCount: 2 # sends "MaxParallelNodesRepairedCount":2
      nodeRepairConfigOverrides:
        - nodeMonitoringCondition: NetworkingReady # sends
          nodeUnhealthyReason: InterfaceNotUp # sends
          minRepairWaitTimeMins: 15 # sends "MinRepairWaitTimeMins":15
          repairAction: Reboot # sends
  - name: templated
    launchTemplate:
      id: lt-0123456789abcdef0 # sends
      version: 3 # sends "Version":"3"
    updateConfig:
      maxUnavailablePercentage: 40 # sends "MaxUnavailablePercentage":40
    nodeRepairConfig:
      enabled: true
      maxUnhealthyNodeThresholdPercentage: 30 # sends "MaxUnhealthyNodeThresholdPercentage":30
      maxParallelNodesRepairedPercentage: 20 # sends "MaxParallelNodesRepairedPercentage":20
