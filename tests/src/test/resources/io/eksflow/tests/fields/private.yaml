metadata: {name: demo, region: us-west-2}
privateCluster:
  enabled: true # sends ecr.dkr
  additionalEndpointServices: [autoscaling] # sends us-west-2.autoscaling
