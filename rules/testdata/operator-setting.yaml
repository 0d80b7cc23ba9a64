- name: a password that is not hashed
  files:
    mine.yaml: |
      {apiVersion: config.openshift.io/v1, kind: OAuth, metadata: {name: cluster}, spec: {identityProviders: [{name: a, type: HTPasswd, htpasswd: {fileData: {name: users}}}]}}
    users.yaml: |
      {apiVersion: v1, kind: Secret, metadata: {name: users, namespace: openshift-config}, stringData: {htpasswd: "admin:HUSH-1234"}}
  want: [warning operator-setting OAuth cluster]
  says: ['not hashed']
- name: a hash
  files:
    mine.yaml: |
      {apiVersion: config.openshift.io/v1, kind: OAuth, metadata: {name: cluster}, spec: {identityProviders: [{name: a, type: HTPasswd, htpasswd: {fileData: {name: users}}}]}}
    users.yaml: |
      {apiVersion: v1, kind: Secret, metadata: {name: users, namespace: openshift-config}, stringData: {htpasswd: "admin:$2y$05$HUSH"}}
