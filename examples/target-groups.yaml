# Nodes behind existing target groups. To move the traffic, change "nodeGroup: blue" to green and apply again.
#   bin/eksflow apply examples/target-groups.yaml --sandbox .sandbox
apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig

metadata:
  name: shop
  region: us-west-2

vpc:
  id: vpc-0000000000000000a
  subnets:
    private:
      us-west-2a: {id: subnet-0000000000000000a}
      us-west-2b: {id: subnet-0000000000000000b}

managedNodeGroups:
  - {name: blue, privateNetworking: true}
  - {name: green, privateNetworking: true}

nodeGroups:
  - {name: api, privateNetworking: true}

---
apiVersion: eksflow.io/v1alpha1
kind: ClusterExtras

targetGroups:
  - nodeGroup: blue
    arn: arn:aws:elasticloadbalancing:us-west-2:111122223333:targetgroup/web/0000000000000001
    waitForHealthy: true
  - nodeGroup: api
    arn: arn:aws:elasticloadbalancing:us-west-2:111122223333:targetgroup/api/0000000000000002
