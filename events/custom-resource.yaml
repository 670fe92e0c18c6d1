# aws cloudformation deploy --stack-name sample --template-file events/custom-resource.yaml
AWSTemplateFormatVersion: "2010-09-09"
Description: An EKS cluster made by eksflow

Resources:
  Cluster:
    Type: Custom::EksflowCluster
    Properties:
      ServiceToken: {Fn::ImportValue: eksflow-service-token}
      ServiceTimeout: 3600
      config:
        apiVersion: eksctl.io/v1alpha5
        kind: ClusterConfig
        metadata:
          name: sample
          region: {Ref: AWS::Region}
        managedNodeGroups:
          - {name: web, instanceType: m6i.large, minSize: 1, maxSize: 3, privateNetworking: true}
      extras:
        apiVersion: eksflow.io/v1alpha1
        kind: ClusterExtras
        addresses:
          - name: natgw
      options:
        prune: true

Outputs:
  Name:
    Value: {Ref: Cluster}
  Endpoint:
    Value: {Fn::GetAtt: [Cluster, Endpoint]}
  EgressAddress:
    Value: {Fn::GetAtt: [Cluster, Address.natgw.PublicIp]}
