#!/bin/bash
# The method that manifestlint replaces, kept to be timed: one yq process for each master and one
# for the ControlPlaneMachineSet. It has that method's blind spots. Usage: shell-method.sh GENERATION
built=$(for machine in "$1"/cluster-api/machines/*inframachine*master*; do
  yq .spec.subnet.filters[0].values[0] "$machine" | grep -Eo '[a-z]{2}-[a-z]+-[0-9][a-z]$'
done)
listed=$(yq '.spec.template.machines_v1beta1_machine_openshift_io.failureDomains.aws[:3][].placement.availabilityZone' "$1"/openshift/*control-plane-machine-set*)
[[ $built == "$listed" ]]
