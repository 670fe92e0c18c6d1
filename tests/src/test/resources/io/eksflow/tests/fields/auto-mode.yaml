metadata: {name: demo, region: us-west-2}
autoModeConfig:
  enabled: true # sends AmazonEKSComputePolicy
  nodePools: [system] # sends "NodePools":["system"]
  permissionsBoundaryARN: arn:aws:iam::111122223333:policy/auto-boundary # sends
