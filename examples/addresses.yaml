# Two Elastic IPs. The private nodes reach the internet from the one named natgw.
#   bin/eksflow apply examples/addresses.yaml --sandbox .sandbox
apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig

metadata:
  name: egress
  region: us-west-2

managedNodeGroups:
  - name: web
    privateNetworking: true

---
apiVersion: eksflow.io/v1alpha1
kind: ClusterExtras

addresses:
  - name: apiserver
  - name: natgw
