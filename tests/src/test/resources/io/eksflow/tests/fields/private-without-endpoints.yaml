metadata: {name: demo, region: us-west-2}
vpc:
  subnets:
    private:
      first:
        id: subnet-0000000000000000a # sends
      second: {id: subnet-0000000000000000b}
privateCluster:
  enabled: true
  skipEndpointCreation: true # drops ecr.dkr
