metadata: {name: demo, region: us-west-2}
addons: [{name: eks-pod-identity-agent}]
addonsConfig:
  autoApplyPodIdentityAssociations: true # sends ServiceAccount=aws-node
iam:
  podIdentityAssociations:
    - namespace: shop # sends
      serviceAccountName: reader # sends
      createServiceAccount: true # sends "name":"reader"
      tags: {team: tagged} # sends tagged
      # include pod-role
    - namespace: shop
      serviceAccountName: traveller
      roleARN: arn:aws:iam::111122223333:role/existing-pods # sends
      targetRoleARN: arn:aws:iam::444455556666:role/elsewhere # sends
      disableSessionTags: true # sends DisableSessionTags=true
      policy: '{"Statement": [{"Effect": "Allow", "Action": "sns:Publish", "Resource": "*"}]}' # sends sns:Publish
