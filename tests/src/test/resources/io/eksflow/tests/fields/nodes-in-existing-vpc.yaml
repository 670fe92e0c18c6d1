metadata: {name: demo, region: us-west-2}
vpc:
  subnets:
    private: {a: {id: subnet-0000000000000000a}, b: {id: subnet-0000000000000000b}}
    public: {c: {id: subnet-0000000000000000c}, d: {id: subnet-0000000000000000d}}
nodeGroups:
  - name: private
    privateNetworking: true # sends ["subnet-0000000000000000a","subnet-0000000000000000b"]
    securityGroups:
      attachIDs: [sg-0a] # sends
    ssh:
      publicKeyPath: ops.pub # sends from-a-file
      sourceSecurityGroupIds: [sg-0b] # sends
    iam:
      withAddonPolicies:
        albIngress: true # sends elasticloadbalancing:CreateLoadBalancer
  - name: zonal
    availabilityZones: [us-west-2b] # sends ["subnet-0000000000000000d"]
    ssh:
      allow: true # sends from-the-default-file
    instanceSelector:
      allow: ^c5\. # sends c5.xlarge
      deny: \.large$ # drops c5.large
  - name: sized
    desiredCapacity: 0
    instanceSelector:
      allow: ^c6i\.
      vCPUs: 4 # drops c6i.large
    ssh:
      enableSsm: true # sends :policy/own","arn:aws:iam::aws:policy/AmazonSSM | AmazonEC2ContainerRegistryPullOnly","arn:aws:iam::aws:policy/AmazonSSM
    iam: {attachPolicyARNs: ["arn:aws:iam::111122223333:policy/own"]}
  - name: placed
    instanceSelector:
      allow: ^r6i\.
      memory: 32 # drops r6i.large
    subnets: [c] # sends ["subnet-0000000000000000c"]
    additionalVolumes:
      - volumeName: /dev/sdf # sends
        volumeSize: 321 # sends "VolumeSize":321
        volumeEncrypted: true # sends "Encrypted":true
        volumeKmsKeyID: extra-key # sends
        volumeIOPS: 4567 # sends "Iops":4567
        volumeThroughput: 345 # sends "Throughput":345
        snapshotID: snap-0123456789abcdef0 # sends
      - volumeName: /dev/sdg
        volumeType: io1 # sends "VolumeType":"io1"
---
kind: SshPublicKeys
files:
  ops.pub: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAB from-a-file
  ~/.ssh/id_rsa.pub: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAC from-the-default-file
