# Cases that need a made-up Secret, which fixtures/ may not hold.
- name: a Secret's values are not compared, but its keys are, and whether they are empty
  from: series/sound
  only: ^0[12]/
  files:
    01/manifests/s.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: ns}, stringData: {a: one, b: ''}}"
    02/manifests/s.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: ns}, stringData: {a: two, b: full, c: new}}"
  want: [info unstable-manifest Secret s, info unstable-manifest Secret s]
  says: [.stringData.b, .stringData.c, "{<redacted> ["]
- name: user data, where there are Secrets
  from: generations/aws-single-node
  files: {openshift/data.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: worker-user-data, namespace: openshift-machine-api}}"}
  want: [error dangling-reference master-0]
- name: a Hive pool that agrees with its install-config
  files: &pool
    pool.yaml: |
      apiVersion: hive.openshift.io/v1
      kind: MachinePool
      metadata: {name: demo-worker}
      spec:
        clusterDeploymentRef: {name: demo}
        name: worker
        replicas: 3
        platform:
          aws:
            type: m6i.xlarge
            rootVolume: {size: 120, type: gp3}
            zones: [us-west-2a]
            subnets: [subnet-0a]
            additionalSecurityGroupIDs: [sg-0bbbbbbbbbbbbbb03]
    deployment.yaml: |
      {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: demo}, spec: {provisioning: {installConfigSecretRef: {name: config}}}}
    secret.yaml: |
      apiVersion: v1
      kind: Secret
      metadata: {name: config}
      stringData:
        install-config.yaml: |
          baseDomain: example.com
          compute: [{name: worker, platform: {aws: {zones: [us-west-2a], additionalSecurityGroupIDs: [sg-0bbbbbbbbbbbbbb03]}}}]
          platform: {aws: {defaultMachinePlatform: {type: m6i.xlarge}, subnets: [subnet-0a]}}
- name: a Hive pool that does not, with the Secret in base64
  files: *pool
  edit:
  - [secret, '.data = (.stringData | map_values(@base64)) | del(.stringData)']
  - &differs [pool, '.spec.platform.aws |= (.type = "m5.large" | del(.zones, .subnets, .additionalSecurityGroupIDs))']
  want: [&drift warning hive-pool-drift MachinePool demo-worker, *drift, *drift, *drift]
  says: ["type is m5.large, but in the install-config it is m6i.xlarge", "zones is not set", "has no subnets"]
- name: only the worker pool must match, though any needs the subnets
  files: *pool
  edit: [*differs, [pool, '.metadata.name = "demo-infra" | .spec.name = "infra"']]
  want: [warning hive-pool-drift MachinePool demo-infra]
- name: a Secret in another namespace is not the pool's
  files: *pool
  edit: [*differs, [pool|deployment, '.metadata.namespace = "a"'], [secret, '.metadata.namespace = "b"']]
  skips: [hive-pool-drift]
- name: ACK's default tags come from a Secret
  files:
    all.yaml: |
      {apiVersion: ec2.services.k8s.aws/v1alpha1, kind: VPC, metadata: {name: net}}
      ---
      {apiVersion: v1, kind: Secret, metadata: {name: tags}, data: {TAGS: YT1i}}
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: ack-ec2-controller}
      spec: {template: {spec: {containers: [{args: [--resource-tags, $(TAGS)], envFrom: [{secretRef: {name: tags}}]}]}}}
- name: a user-data Secret that was deleted takes the masters' edits with it
  from: generations/none
  files:
    openshift/99_kubeadmin-password-secret.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: kubeadmin, namespace: kube-system}}"
    openshift/99_openshift-cluster-api_worker-user-data-secret.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: worker-user-data, namespace: openshift-machine-api}}"
  want:
  - error file-not-installed openshift/99_openshift-cluster-api_master-user-data-secret.yaml
  - error file-not-installed openshift-config-secret-pull-secret.yaml
- name: a Secret that is not base64, or holds a number
  from: generations/none
  files:
    manifests/s.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: default}, data: {a: 'not base64!'}, stringData: {b: 1234}}"
  want: [error schema-violation Secret s, error schema-violation Secret s]
  says: ['a must be valid base64', 'is a number; put it in quotes']
- name: a Secret's value may be empty, or have line breaks
  from: generations/none
  files:
    manifests/s.yaml: '{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: default}, data: {a: "", b: "YWJj\nZGVm\n"}}'
- name: a Secret that is blank where it is read (OCPBUGS-36360)
  from: generations/azure-default
  files:
    openshift/master.yaml: &masterData "{apiVersion: v1, kind: Secret, metadata: {name: master-user-data, namespace: openshift-machine-api}}"
    openshift/worker.yaml: &workerData "{apiVersion: v1, kind: Secret, metadata: {name: worker-user-data, namespace: openshift-machine-api}}"
    openshift/root.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: azure-credentials, namespace: kube-system}}"
    cluster-api/client.yaml: "{apiVersion: v1, kind: Secret, metadata: {namespace: openshift-cluster-api-guests}, stringData: {clientSecret: ''}}"
  edit: [[client, '.metadata.name = "@ID-azure-client-secret"']]
  want: [error dangling-reference AzureClusterIdentity]
  says: ['has no value for the key "clientSecret"']

- name: bare metal with all its Secrets
  from: generations/baremetal-default
  files: &bareMetalSecrets
    openshift/master.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: master-user-data-managed, namespace: openshift-machine-api}}"
    openshift/bmc-0.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: master-0-bmc-secret, namespace: openshift-machine-api}}"
    openshift/bmc-1.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: master-1-bmc-secret, namespace: openshift-machine-api}}"
    openshift/bmc-2.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: master-2-bmc-secret, namespace: openshift-machine-api}}"
    openshift/bmc-3.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: worker-0-bmc-secret, namespace: openshift-machine-api}}"
    openshift/bmc-4.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: worker-1-bmc-secret, namespace: openshift-machine-api}}"
    openshift/bmc-5.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: worker-2-bmc-secret, namespace: openshift-machine-api}}"
- name: bare metal without one host's Secret
  from: generations/baremetal-default
  files: *bareMetalSecrets
  remove: bmc-2
  want: [error dangling-reference BareMetalHost master-2]
