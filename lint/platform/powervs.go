package platform

func powervs() *Table {
	reference := func(path string) Source { return id(path + ".id").orElse(at(path + ".name")) }
	typed := func(path string) Source {
		return id(path+".id").beside(path+".type", "ID").orElse(at(path+".name").beside(path+".type", "Name"))
	}
	processors := func(shared string) Source {
		return at("processors").quantity("").without("0").orWhen("processorType", "Dedicated", "1").or(shared)
	}
	memory := at("memoryGiB").without("0")
	systemType, processorType := at("systemType").or("s922"), at("processorType").or("Shared")
	network := reference("network").orElse(at("network.regex"))
	return &Table{
		Name: "PowerVS", Key: "powervs",
		InfraMachine: "IBMPowerVSMachine", InfraCluster: "IBMPowerVSCluster", ProviderSpec: "PowerVSMachineProviderConfig",
		note: "A cluster has one zone, so there are no failure domains. region-mismatch compares that zone.",

		Region: RegionPaths{Infrastructure: "region", Config: "region"},
		Site:   RegionPaths{InfraCluster: "spec.zone", Infrastructure: "zone", Config: "zone"},

		Operator: Operator{
			ComparesText: true,
			Defaults:     append(secretDefaults("powervs-credentials"), systemType, processorType, processors("0.5"), memory.or("32")),
		},
		Instance: InstanceLabels{Traits: []Trait{TraitType}},

		Rows: []Row{
			alike(InstanceType, systemType, inPool("sysType")),
			alike("processor type", processorType, inPool("procType")),
			row("processors", processors("0.25"), processors("0.5"), inPool("processors").quantity("")),
			row("memory in GiB", memory.or("2"), memory.or("32"), inPool("memoryGiB")),
			row("workspace", id("serviceInstanceID").orElse(reference("serviceInstance")).ifSet(), typed("serviceInstance")),
			row("cluster's workspace", id("serviceInstanceID").orElse(reference("serviceInstance")).from(fromInfraCluster).ifSet(),
				typed("serviceInstance")).except("if the machine names a workspace itself", namesWorkspace),
			row("image", at("imageRef.name").orElse(reference("image")), typed("image")).usually(Usual{
				Cause: "gives clusterOSImage to Machine API alone",
				holds: func(m *View, capi, mapi Reading) bool {
					return capi.String() == "rhcos-"+m.InfraID && !mapi.Omitted && (!m.Config.IsSet() || m.Config.Key("clusterOSImage").Text() == mapi.String())
				},
			}),
			row("network", network.ifSet(), typed("network").orElse(at("network.regex").beside("network.type", "RegEx"))),
			row("SSH key", at("sshKey").ifSet(), at("keyPairName")),
			row("private load balancer", onInfraCluster("loadBalancers[?public=false].name").ifSet(),
				at("loadBalancers[].name").beside("loadBalancers[].type", "Application")).atLeast(),
		},
		Exempt: []Exemption{
			{Paths{[]string{"image.regex", "serviceInstance.regex"}, []string{"image.regex", "serviceInstance.regex"}}, "neither layer searches by it"},
			capiOnly(setLater, "providerID"),
			mapiOnly(namesAKey, "image.type", "network.type", "serviceInstance.type"),
			mapiOnly(onlyMAPI, "loadBalancers[].type"),
			mapiOnly(ownCredentials, "credentialsSecret", "userDataSecret"),
		},
		References: []ReferenceField{{From: "IBMPowerVSMachine", Path: "spec.imageRef.name", To: "IBMPowerVSImage"}},
		MadeNames: []MadeName{
			{"load balancer", Pair{MAPI: at("loadBalancers[].name")}, listedAt("loadBalancers[].name")},
			{"key", Pair{MAPI: at("keyPairName")}, endingIn("-key")},
			{"workspace", Pair{at("serviceInstance.name"), at("serviceInstance.name")}, endingIn("-power-iaas")},
		},

		Essential: Paths{CAPI: []string{"network"}, MAPI: []string{"image", "serviceInstance"}},
	}
}

func namesWorkspace(capi, _ *View) bool {
	return !capi.Spec.Key("serviceInstance").IsEmpty() || !capi.Spec.Key("serviceInstanceID").IsEmpty()
}
