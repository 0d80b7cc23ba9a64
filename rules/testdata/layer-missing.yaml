# A generation counts as whole only with one of the installer's Secrets.
- name: every layer is there
  from: generations/aws-default
  files: &whole
    openshift/master.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: master-user-data, namespace: openshift-machine-api}}"
    openshift/worker.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: worker-user-data, namespace: openshift-machine-api}}"
    openshift/aws.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: aws-creds, namespace: kube-system}}"
    openshift/gcp.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: gcp-credentials, namespace: kube-system}}"
- name: no Cluster API machines
  from: generations/aws-default
  files: *whole
  remove: cluster-api/machines/
  want: [warning layer-missing Cluster API machines]
- name: the same, in a generation that was cut down
  from: generations/aws-default
  remove: cluster-api/machines/
- name: no bootstrap machine
  from: generations/gcp-default
  files: *whole
  remove: bootstrap
  want: [warning layer-missing bootstrap machine]
- name: no ControlPlaneMachineSet
  example: true
  from: generations/aws-default
  files: *whole
  remove: control-plane
  want: [warning layer-missing ControlPlaneMachineSet]
- name: a single node has none
  from: generations/aws-single-node
  files: *whole
- name: nor has IBM Cloud
  from: generations/ibmcloud-default
  files: *whole
- name: a user-provisioned install
  from: generations/aws-default
  files: *whole
  remove: cluster-api/machines/|master-machines|control-plane|worker-machineset
- name: a release from before Cluster API
  from: generations/aws-default
  files: *whole
  remove: ^cluster-api/|control-plane
- name: a later release, with all of cluster-api gone
  from: generations/aws-default
  files:
    <<: *whole
    manifests/ca.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: machine-config-server-ca, namespace: openshift-machine-config-operator}}"
  remove: ^cluster-api/
  want: [warning layer-missing Cluster API machines]
