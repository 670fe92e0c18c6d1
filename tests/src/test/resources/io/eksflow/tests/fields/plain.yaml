metadata: {name: demo, region: us-west-2}
iam:
  podIdentityAssociations:
    - {namespace: default, serviceAccountName: other, permissionPolicyARNs: ["arn:aws:iam::111122223333:policy/plain"]}
addons: [{name: eks-pod-identity-agent}]
nodeGroups: [{name: own}]
managedNodeGroups: [{name: managed}]
