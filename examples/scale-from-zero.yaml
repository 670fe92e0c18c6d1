# An empty nodegroup whose labels and taints Cluster Autoscaler can read from its Auto Scaling group.
#   bin/eksflow apply examples/scale-from-zero.yaml --sandbox .sandbox
apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig

metadata:
  name: burst
  region: us-west-2

managedNodeGroups:
  - name: system
  - name: jobs
    minSize: 0
    maxSize: 10
    propagateASGTags: true
    labels: {pool: jobs}
    taints:
      - {key: jobs, value: "true", effect: NoSchedule}
