- name: a BMC's password left in the embedded config (OCPBUGS-59514)
  example: true
  from: generations/baremetal-default
  edit: [[cluster-config, '@config .platform.baremetal.hosts[0].bmc.password = "HUSH"']]
  want: &left [error credential-exposed ConfigMap cluster-config-v1]
  says: ['.platform.baremetal.hosts[0].bmc.password']
- name: a field that no release has had yet
  from: generations/none
  edit: [[cluster-config, '@config .storage.arrays = [{"user": "HUSH"}]']]
  want: *left
- name: a Secret's password in a ConfigMap
  from: generations/none
  files: &copied
    manifests/secret.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: default}, stringData: {clouds.yaml: \"auth:\\n  password: HUSH-4-long-one\"}}"
    manifests/map.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: m, namespace: default}, data: {script: login with HUSH-4-long-one now}}"
  want: &copy [warning credential-exposed ConfigMap m]
- name: in base64, one byte in
  from: generations/none
  files: *copied
  edit: [[map, '.data.script = ("aHUSH-4-long-one." | @base64)']]
  want: *copy
- name: in base64, two bytes in
  from: generations/none
  files: *copied
  edit: [[map, '.data.script = ("abHUSH-4-long-one" | @base64)']]
  want: *copy
- name: another text
  from: generations/none
  files: *copied
  edit: [[map, '.data.script = "HUSH-4-long-two"']]
- name: a password that is an ordinary word
  from: generations/none
  files: {manifests/secret.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: default}, stringData: {password: openshift}}"}

- name: a tag that is called user
  from: generations/aws-default
  edit: [[cluster-config, '@config .platform.aws.userTags.user = "builds"']]
  only: cluster-config|worker-machineset-0
  want: [warning install-config-drift worker-us-east-1a, info install-config-drift worker]
- name: a password that has a dollar sign is not a placeholder
  from: generations/baremetal-default
  edit: [[cluster-config, '@config .platform.baremetal.hosts[0].bmc.password = "pa$HUSH"']]
  want: *left

- name: a password that is also the value of an ordinary field changes no verdict
  from: generations/aws-default
  files: {manifests/secret.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: default}, stringData: {password: gp3, token: External}}"}
