metadata: {name: demo, region: us-west-2}
vpc:
  subnets:
    public: {c: {id: subnet-0000000000000000c}, d: {id: subnet-0000000000000000d}}
nodeGroups:
  - name: alone
    desiredCapacity: 0
    securityGroups:
      attachIDs: [sg-0a]
      withShared: false # drops {"Fn::ImportValue":"eksctl-demo-cluster::SharedNodeSecurityGroup"}
      withLocal: false # drops {"Ref":"SG"}
    targetGroupARNs: ["arn:aws:elasticloadbalancing:us-west-2:111122223333:targetgroup/web/0000000000000001"] # sends
    classicLoadBalancerNames: [classic-web] # sends
  - name: served
    desiredCapacity: 0
    securityGroups: {attachIDs: [sg-0a], withShared: false, withLocal: false}
---
apiVersion: eksflow.io/v1alpha1
kind: ClusterExtras
targetGroups:
  - arn: arn:aws:elasticloadbalancing:us-west-2:111122223333:targetgroup/api/0000000000000002 # sends
    nodeGroup: served # sends TargetGroupsRequest(AutoScalingGroupName=eksctl-demo-nodegroup-served
