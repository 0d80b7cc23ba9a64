# zone-mismatch alone, for conftest --combine, kept to be timed.
package main

of_kind(kind) := [document | document := input[_].contents; document.kind == kind]

deny contains instance.metadata.name if {
	instance := of_kind("AWSMachine")[_]
	subnet := of_kind("AWSCluster")[_].spec.network.subnets[_]
	subnet.id == object.get(instance.spec.subnet, ["filters", 0, "values", 0], object.get(instance.spec.subnet, "id", ""))
	machine := of_kind("Machine")[_]
	machine.metadata.name == instance.metadata.name
	machine.spec.providerSpec.value.placement.availabilityZone != subnet.availabilityZone
}
