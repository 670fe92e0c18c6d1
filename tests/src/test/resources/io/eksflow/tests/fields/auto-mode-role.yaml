metadata: {name: demo, region: us-west-2}
autoModeConfig:
  enabled: true
  nodeRoleARN: arn:aws:iam::111122223333:role/auto-nodes # sends
