package cluster

func powervs() *platform {
	return &platform{
		name: "PowerVS", key: "powervs",
		infraMachine: "IBMPowerVSMachine", infraCluster: "IBMPowerVSCluster", providerSpec: "PowerVSMachineProviderConfig",
		note: "No sample of real PowerVS output was at hand: this table follows the installer's source, and is tested only on " +
			"files written for the test. A cluster has one zone, so there are no failure domains.",

		region: regionPaths{infrastructure: "region", config: "region"},

		fields: []field{
			alike(instanceType, at("systemType"), inPool("sysType")),
			alike("processor type", at("processorType").or("Shared"), inPool("procType")),
			alike("processors", at("processors").quantity(""), inPool("processors").quantity("")),
			alike("memory in GiB", at("memoryGiB"), inPool("memoryGiB")),
		},
		// imageRef is always the installer's own image, while MAPI follows clusterOSImage.
		unpaired: []string{"imageRef", "image", "sshKey", "serviceInstance", "serviceInstanceID", "network"},

		essential: paths{capi: []string{"systemType"}, mapi: []string{"systemType"}},
		capiShape: powervsCAPIShape, mapiShape: powervsMAPIShape,
	}
}

const powervsShared = `systemType processorType=Dedicated|Shared|Capped processors memoryGiB# serviceInstance* image* network* `

var (
	powervsCAPIShape = shapeOf(powervsShared + `providerID serviceInstanceID sshKey imageRef{name}`)
	powervsMAPIShape = shapeOf(providerKeys + powervsShared + `keyPairName loadBalancers*`)
)
