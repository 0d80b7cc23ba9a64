# Cases that need a made-up Secret, which fixtures/ may not hold.
- name: a Secret's values are not compared, but its keys are
  from: series/sound
  only: ^0[12]/
  files:
    01/manifests/s.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {a: one, b: ''}}"
    02/manifests/s.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {a: two, b: full, c: new}}"
  want: [info unstable-manifest Secret s]
  says: [.stringData.c, "{<redacted> ["]
- name: user data, where there are Secrets
  from: generations/aws-single-node
  files: {openshift/data.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: worker-user-data}}"}
  want: [warning dangling-reference master-0]
