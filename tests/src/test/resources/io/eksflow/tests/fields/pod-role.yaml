roleName: named-role # sends
permissionsBoundaryARN: arn:aws:iam::111122223333:policy/pod-boundary # sends
permissionPolicyARNs: ["arn:aws:iam::111122223333:policy/attached"] # sends
permissionPolicy: {Statement: [{Effect: Allow, Action: "sqs:SendMessage", Resource: "*"}]} # sends sqs:SendMessage
permissionPolicyName: NamedPolicy # sends
# include well-known
