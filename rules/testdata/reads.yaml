# These cases make a rule depend on a kind that no other case does, so that reads_test.go guards its filter.
- name: a ContainerRuntimeConfig that selects no pool
  from: generations/aws-default
  files:
    openshift/runtime.yaml: |
      apiVersion: machineconfiguration.openshift.io/v1
      kind: ContainerRuntimeConfig
      metadata: {name: runtime}
      spec:
        machineConfigPoolSelector: {matchLabels: {pool: none}}
        containerRuntimeConfig: {logLevel: debug}
  want: [warning machineconfig-unselected ContainerRuntimeConfig runtime]
- name: a Subscription that gives the controller a default tag
  files:
    all.yaml: |
      apiVersion: operators.coreos.com/v1alpha1
      kind: ClusterServiceVersion
      metadata: {name: ack-ec2-controller.v1}
      spec:
        install:
          spec:
            deployments:
              - name: ack-ec2-controller
                spec: {template: {spec: {containers: [{name: controller, args: [--resource-tags, $(TAGS)]}]}}}
      ---
      apiVersion: operators.coreos.com/v1alpha1
      kind: Subscription
      metadata: {name: ec2}
      spec: {name: ack-ec2-controller, source: community-operators, sourceNamespace: openshift-marketplace, config: {env: [{name: TAGS, value: team=a}]}}
      ---
      apiVersion: ec2.services.k8s.aws/v1alpha1
      kind: VPC
      metadata: {name: net}
      spec: {cidrBlocks: [10.0.0.0/16]}
- name: a MachineSet that only an autoscaler gives workers
  from: generations/aws-default
  files:
    openshift/autoscaler.yaml: |
      apiVersion: autoscaling.openshift.io/v1beta1
      kind: MachineAutoscaler
      metadata: {name: workers, namespace: openshift-machine-api}
      spec:
        minReplicas: 1
        maxReplicas: 3
        scaleTargetRef: {apiVersion: machine.openshift.io/v1beta1, kind: MachineSet, name: unset}
    openshift/scaling.yaml: '{apiVersion: autoscaling.openshift.io/v1, kind: ClusterAutoscaler, metadata: {name: default}, spec: {}}'
  edit:
    - [autoscaler, '.spec.scaleTargetRef.name = "@ID-worker-us-east-1a"']
    - [worker-machineset, '.spec.replicas = 0']
  want: [info install-config-drift worker]
