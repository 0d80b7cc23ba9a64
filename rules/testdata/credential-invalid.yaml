- name: a key that was encoded with its newline
  example: true
  from: generations/aws-default
  files:
    openshift/root.yaml: |
      apiVersion: v1
      kind: Secret
      metadata: {name: aws-creds, namespace: kube-system}
      data: {aws_access_key_id: ZXhhbXBsZQo=, aws_secret_access_key: ZXhhbXBsZQ==}
  want: [warning credential-invalid Secret kube-system/aws-creds]
  says: ['echo -n']
- name: without it
  from: generations/aws-default
  files:
    openshift/root.yaml: |
      {apiVersion: v1, kind: Secret, metadata: {name: aws-creds, namespace: kube-system}, stringData: {aws_access_key_id: HUSH-1, aws_secret_access_key: HUSH-2}}
- name: a misspelled key
  from: generations/aws-default
  files:
    openshift/root.yaml: |
      {apiVersion: v1, kind: Secret, metadata: {name: aws-creds, namespace: kube-system}, stringData: {aws_access_key_id: HUSH-1, aws_secret_key: HUSH-2}}
  want: [warning credential-invalid Secret kube-system/aws-creds]
  says: ['aws_secret_access_key']
- name: another region
  from: generations/azure-default
  files:
    openshift/azure.yaml: |
      {apiVersion: v1, kind: Secret, metadata: {name: azure-credentials, namespace: kube-system}, stringData: {azure_client_id: a, azure_tenant_id: b, azure_subscription_id: c, azure_client_secret: HUSH-1, azure_region: westus2}}
  want: [warning credential-invalid Secret kube-system/azure-credentials]
  says: ['"eastus"']
- name: the cluster's
  from: generations/azure-default
  files:
    openshift/azure.yaml: |
      {apiVersion: v1, kind: Secret, metadata: {name: azure-credentials, namespace: kube-system}, stringData: {azure_client_id: a, azure_tenant_id: b, azure_subscription_id: c, azure_client_secret: HUSH-1, azure_region: eastus}}
- name: values that were replaced for sharing
  from: generations/azure-default
  files:
    openshift/azure.yaml: |
      {apiVersion: v1, kind: Secret, metadata: {name: azure-credentials, namespace: kube-system}, stringData: {azure_client_id: a, azure_tenant_id: b, azure_subscription_id: c, azure_client_secret: HUSH-1, azure_region: REMOVED}}
- name: workload identities with no resource group
  from: generations/azure-default
  files:
    openshift/azure.yaml: |
      {apiVersion: v1, kind: Secret, metadata: {name: azure-cloud-credentials, namespace: openshift-machine-api}, stringData: {azure_client_id: a, azure_tenant_id: b, azure_subscription_id: c, azure_federated_token_file: HUSH-1, azure_region: eastus}}
  edit: [[cluster-config, '@config .credentialsMode = "Manual"']]
  want: [warning credential-invalid resourceGroupName]
  says: ['no roles']
- name: a TLS Secret with another key
  from: generations/none
  files:
    openshift/mine.yaml: |
      {apiVersion: v1, kind: Secret, metadata: {name: mine, namespace: default}, type: kubernetes.io/tls, stringData: {tls.crt: a, key: HUSH-1}}
  want: [warning credential-invalid Secret default/mine]
  says: ['tls.key']
- name: with its own
  from: generations/none
  files:
    openshift/mine.yaml: |
      {apiVersion: v1, kind: Secret, metadata: {name: mine, namespace: default}, type: kubernetes.io/tls, stringData: {tls.crt: a, tls.key: HUSH-1}}
