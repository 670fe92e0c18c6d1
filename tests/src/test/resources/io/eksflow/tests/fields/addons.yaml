metadata: {name: demo, region: us-west-2}
iam: {withOIDC: true}
addons:
  - name: aws-ebs-csi-driver # sends
    version: latest # sends .10-eksbuild.1
    configurationValues: '{"controller": {"replicaCount": 5}}' # sends replicaCount
    resolveConflicts: PRESERVE # sends ResolveConflicts=PRESERVE
    namespaceConfig:
      namespace: storage # sends
    permissionsBoundary: arn:aws:iam::111122223333:policy/addon-boundary # sends
    tags: {team: tagged} # sends tagged
    # include well-known
  - name: vpc-cni
    attachPolicyARNs: ["arn:aws:iam::111122223333:policy/attached"] # sends
  - name: aws-efs-csi-driver
    attachPolicy: {Statement: [{Effect: Allow, Action: "sqs:SendMessage", Resource: "*"}]} # sends sqs:SendMessage
  - name: amazon-cloudwatch-observability
    serviceAccountRoleARN: arn:aws:iam::111122223333:role/existing-pods # sends
