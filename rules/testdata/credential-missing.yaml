- name: manual credentials, just generated
  from: generations/aws-default
  files: &userData
    openshift/master.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: master-user-data, namespace: openshift-machine-api}}"
    openshift/worker.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: worker-user-data, namespace: openshift-machine-api}}"
  edit: [&manual [cluster-config, '@config .credentialsMode = "Manual"']]
  usual: true
  want: [info credential-missing Machine API]
- name: ccoctl's manifests without its key
  from: generations/aws-default
  files: &manifests
    <<: *userData
    manifests/issuer.yaml: "{apiVersion: config.openshift.io/v1, kind: Authentication, metadata: {name: cluster}, spec: {serviceAccountIssuer: 'https://oidc.example.com'}}"
    manifests/cloud.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: aws-cloud-credentials, namespace: openshift-machine-api}, stringData: {credentials: a}}"
    manifests/image-registry.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: installer-cloud-credentials, namespace: openshift-image-registry}, stringData: {credentials: a}}"
    manifests/ingress-operator.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: cloud-credentials, namespace: openshift-ingress-operator}, stringData: {credentials: a}}"
    manifests/cloud-network-config-controller.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: cloud-credentials, namespace: openshift-cloud-network-config-controller}, stringData: {credentials: a}}"
    manifests/cluster-csi-drivers.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: ebs-cloud-credentials, namespace: openshift-cluster-csi-drivers}, stringData: {credentials: a}}"
  edit: [*manual]
  usual: true
  want: [error credential-missing Authentication]
- name: with the key
  from: generations/aws-default
  files: {<<: *manifests, tls/bound-service-account-signing-key.key: never read}
  edit: [*manual]
  usual: true

- name: an issuer, with credentials that are not manual
  from: generations/aws-default
  files: *manifests
  want: [warning credential-missing Authentication, warning credential-invalid credentialsMode, warning credential-missing Secret kube-system/aws-creds]
- name: one operator's Secret is missing
  from: generations/aws-default
  files: &withKey {<<: *manifests, tls/bound-service-account-signing-key.key: never read}
  edit: [*manual]
  remove: image-registry
  want: [warning credential-missing Secret openshift-image-registry/installer-cloud-credentials]
- name: its capability is disabled
  from: generations/aws-default
  files: *withKey
  edit:
  - *manual
  - [cvo-overrides, '.spec.capabilities.baselineCapabilitySet = "v4.13"']
  - [cluster-config, '@config .capabilities.baselineCapabilitySet = "v4.13"']
  remove: image-registry
- name: tokens with no issuer
  from: generations/aws-default
  files: *withKey
  edit: [*manual, &tokens [cloud.yaml, '.stringData.credentials = "web_identity_token_file = /token"']]
  remove: issuer
  want: [warning credential-missing Authentication]
  says: [serviceAccountIssuer]
- name: tokens with one
  from: generations/aws-default
  files: *withKey
  edit: [*manual, *tokens]
- name: the root Secret is missing
  example: true
  from: generations/aws-default
  files: *userData
  want: [warning credential-missing Secret kube-system/aws-creds]
- name: the root Secret is there
  from: generations/aws-default
  files: {<<: *userData, openshift/root.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: aws-creds, namespace: kube-system}}"}
