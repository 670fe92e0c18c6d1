metadata: {name: demo, region: us-west-2}
vpc:
  subnets:
    public:
      first:
        id: subnet-0000000000000000c # sends
      second: {id: subnet-0000000000000000d}
  controlPlaneSubnetIDs: [subnet-0000000000000000a, subnet-0000000000000000b] # sends subnet-0000000000000000a
  controlPlaneSecurityGroupIDs: [sg-0c] # sends
