- name: manual credentials, just generated
  from: generations/aws-default
  files: &userData
    openshift/master.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: master-user-data, namespace: openshift-machine-api}}"
    openshift/worker.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: worker-user-data, namespace: openshift-machine-api}}"
  edit: [&manual [cluster-config, '@config .credentialsMode = "Manual"']]
  usual: true
  want: [info credential-missing Machine API]
- name: ccoctl's manifests without its key
  example: true
  from: generations/aws-default
  files: &manifests
    <<: *userData
    manifests/issuer.yaml: "{apiVersion: config.openshift.io/v1, kind: Authentication, metadata: {name: cluster}, spec: {serviceAccountIssuer: 'https://oidc.example.com'}}"
    manifests/cloud.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: aws-cloud-credentials, namespace: openshift-machine-api}, stringData: {credentials: a}}"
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
  want: [warning credential-missing Authentication]
