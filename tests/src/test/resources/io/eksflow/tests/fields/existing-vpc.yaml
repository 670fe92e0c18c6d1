metadata: {name: demo, region: us-west-2}
vpc:
  id: vpc-0000000000000000a # sends
  subnets:
    private:
      first:
        az: us-west-2a # sends subnet-0000000000000000a
      second:
        cidr: 10.10.16.0/20 # sends subnet-0000000000000000b
    public:
      first:
        az: us-west-2a # sends subnet-0000000000000000c
      second:
        cidr: 10.10.48.0/20 # sends subnet-0000000000000000d
  clusterEndpoints:
    publicAccess: false # sends "EndpointPublicAccess":false
    privateAccess: true
  securityGroup: sg-0a # sends
  sharedNodeSecurityGroup: sg-0b # sends
  manageSharedNodeSecurityGroupRules: false # drops IngressDefaultClusterToNodeSG
iam:
  serviceRoleARN: arn:aws:iam::111122223333:role/existing-service # sends
  fargatePodExecutionRoleARN: arn:aws:iam::111122223333:role/existing-fargate # sends
fargateProfiles:
  - {name: first, selectors: [{namespace: first}]}
  - name: second
    selectors: [{namespace: second}]
    podExecutionRoleARN: arn:aws:iam::111122223333:role/own-fargate # sends
    subnets: [subnet-0000000000000000b] # sends Subnets=[subnet-0000000000000000b]
