# A cluster in a new VPC, with a managed and a self-managed nodegroup.
#   bin/eksflow apply examples/cluster.yaml --sandbox .sandbox
apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig

metadata:
  name: demo
  region: us-west-2

managedNodeGroups:
  - name: web
    instanceType: m6i.large
    minSize: 2
    maxSize: 6
    privateNetworking: true
    labels: {tier: web}

nodeGroups:
  - name: batch
    instanceType: c6i.xlarge
    minSize: 1
    maxSize: 4
    privateNetworking: true
    taints:
      - {key: batch, value: "true", effect: NoSchedule}
