# A cluster in subnets that are already there. These IDs are the ones in a new sandbox.
apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig

metadata:
  name: shared-network
  region: us-west-2

vpc:
  id: vpc-0000000000000000a
  subnets:
    private:
      apps-a: {id: subnet-0000000000000000a}
      apps-b: {cidr: 10.10.16.0/20}
    public:
      us-west-2a: {id: subnet-0000000000000000c}
      us-west-2b: {id: subnet-0000000000000000d}

managedNodeGroups:
  - name: web
    privateNetworking: true
  # In one zone, like the volumes of its pods.
  - name: database
    instanceType: r6i.large
    desiredCapacity: 1
    privateNetworking: true
    subnets: [apps-a]
    volumeSize: 200
    volumeEncrypted: true
