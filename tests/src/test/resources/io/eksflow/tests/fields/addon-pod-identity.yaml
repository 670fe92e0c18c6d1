metadata: {name: demo, region: us-west-2}
addons:
  - name: eks-pod-identity-agent
  - name: vpc-cni
    useDefaultPodIdentityAssociations: true # sends ServiceAccount=aws-node
  - name: aws-ebs-csi-driver
    podIdentityAssociations:
      - namespace: kube-system
        serviceAccountName: ebs-csi-controller-sa # sends
        # include pod-role
  - name: aws-efs-csi-driver
    podIdentityAssociations:
      - namespace: kube-system
        serviceAccountName: efs-csi-controller-sa
        roleARN: arn:aws:iam::111122223333:role/existing-pods # sends
