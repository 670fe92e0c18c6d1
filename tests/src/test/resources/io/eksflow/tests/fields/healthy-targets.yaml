metadata: {name: demo, region: us-west-2}
vpc:
  subnets:
    public: {c: {id: subnet-0000000000000000c}, d: {id: subnet-0000000000000000d}}
managedNodeGroups: [{name: web}]
---
apiVersion: eksflow.io/v1alpha1
kind: ClusterExtras
targetGroups:
  - nodeGroup: web
    arn: arn:aws:elasticloadbalancing:us-west-2:111122223333:targetgroup/web/0000000000000001
    waitForHealthy: true # sends DescribeTargetHealth
