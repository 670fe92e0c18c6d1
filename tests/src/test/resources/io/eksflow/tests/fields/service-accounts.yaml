metadata: {name: demo, region: us-west-2}
iam:
  withOIDC: true # sends CreateOpenIdConnectProvider
  serviceAccounts:
    - metadata:
        name: reader # sends
        namespace: shop # sends
        labels: {tier: labelled} # sends labelled
        annotations: {note: annotated} # sends annotated
      roleName: named-role # sends
      permissionsBoundary: arn:aws:iam::111122223333:policy/pod-boundary # sends
      subjectPattern: reader-* # sends
      attachPolicyARNs: ["arn:aws:iam::111122223333:policy/attached"] # sends
      attachPolicy: {Statement: [{Effect: Allow, Action: "sqs:SendMessage", Resource: "*"}]} # sends sqs:SendMessage
      tags: {team: tagged} # sends tagged
      # include well-known
    - metadata: {name: borrower}
      attachRoleARN: arn:aws:iam::111122223333:role/existing-pods # sends
    - metadata: {name: plain}
      attachPolicyARNs: ["arn:aws:iam::111122223333:policy/plain"]
      roleOnly: true # drops "name":"plain"
