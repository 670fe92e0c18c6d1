# How many nodes of each managed group may be down during an update.
#   bin/eksflow apply examples/update-config.yaml --sandbox .sandbox
apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig

metadata:
  name: rolling
  region: us-west-2

managedNodeGroups:
  - name: web
    maxSize: 10
    updateConfig: {maxUnavailable: 2}
  - name: workers
    maxSize: 20
    updateConfig: {maxUnavailablePercentage: 25}
