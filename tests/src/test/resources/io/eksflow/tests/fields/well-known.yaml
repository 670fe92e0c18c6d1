wellKnownPolicies:
  autoScaler: true # sends autoscaling:SetDesiredCapacity
  awsLoadBalancerController: true # sends elasticloadbalancing:CreateLoadBalancer
  certManager: true # sends route53:GetChange
  ebsCSIController: true # sends AmazonEBSCSIDriverPolicy
  efsCSIController: true # sends elasticfilesystem:CreateAccessPoint
  externalDNS: true # sends route53:ListTagsForResource
  imageBuilder: true # sends AmazonEC2ContainerRegistryPowerUser
