# A regional cluster with a nodegroup on an Outpost, made in one run.
#   bin/eksflow apply examples/outposts.yaml --sandbox .sandbox
apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig

metadata:
  name: factory
  region: us-west-2

managedNodeGroups:
  - name: system
    privateNetworking: true

nodeGroups:
  - name: plant
    privateNetworking: true
    outpostARN: arn:aws:outposts:us-west-2:111122223333:outpost/op-0123456789abcdef0
