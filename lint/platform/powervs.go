package platform

// powervs returns the table of IBM's Power Virtual Server.
func powervs() *Table {
	memory := at("memoryGiB").without("0")
	systemType := at("systemType").or("s922")
	processorType := at("processorType").or("Shared")
	network := idOrName("network").orElse(at("network.regex"))

	return &Table{
		Name: "PowerVS", Key: "powervs",
		InfraMachine: "IBMPowerVSMachine", InfraCluster: "IBMPowerVSCluster", ProviderSpec: "PowerVSMachineProviderConfig",
		note: "A cluster has one zone, so there are no failure domains. The rule region-mismatch checks that zone.",

		Region: RegionPaths{Infrastructure: "region", Config: "region"},
		Site:   RegionPaths{InfraCluster: "spec.zone", Infrastructure: "zone", Config: "zone"},

		Operator: Operator{
			ComparesText: true,
			Defaults: append(secretDefaults("powervs-credentials"), systemType, processorType, powerVSProcessors("0.5"),
				memory.or("32")),
		},
		Instance: InstanceLabels{Traits: []Trait{TraitType}},

		Rows: []Row{
			samePath(InstanceType, systemType, inPool("sysType")),
			samePath("processor type", processorType, inPool("procType")),
			row("processors", powerVSProcessors("0.25"), powerVSProcessors("0.5"), inPool("processors").quantity("")),
			row("memory in GiB", memory.or("2"), memory.or("32"), inPool("memoryGiB")),
			row("workspace", id("serviceInstanceID").orElse(idOrName("serviceInstance")).ifSet(), powerVSReference("serviceInstance")),
			row("cluster's workspace",
				id("serviceInstanceID").orElse(idOrName("serviceInstance")).from(fromInfraCluster).ifSet(),
				powerVSReference("serviceInstance")).
				skipIf("if the machine sets its own workspace", namesWorkspace),
			row("image", at("imageRef.name").orElse(idOrName("image")), powerVSReference("image")).withQuirk(InstallerQuirk{
				Cause:   "applies clusterOSImage only to Machine API",
				matches: isClusterOSImage,
			}),
			row("network", network.ifSet(), powerVSReference("network").orElse(at("network.regex").alsoWrite("network.type", "RegEx"))),
			row("SSH key", at("sshKey").ifSet(), at("keyPairName")),
			row("private load balancer",
				onInfraCluster("loadBalancers[?public=false].name").ifSet(),
				at("loadBalancers[].name").alsoWrite("loadBalancers[].type", "Application")).allowMoreInMAPI(),
		},
		Exempt: []Exemption{
			exemptBoth("Neither API uses these",
				[]string{"image.regex", "serviceInstance.regex"},
				[]string{"image.regex", "serviceInstance.regex"}),
			exemptCAPI(setByProvider, "providerID"),
			exemptMAPI(isUnionType, "image.type", "network.type", "serviceInstance.type"),
			onlyInMAPI("loadBalancers[].type"),
			exemptMAPI(ownCredentials, "credentialsSecret", "userDataSecret"),
		},
		References: []ReferenceField{{From: "IBMPowerVSMachine", Path: "spec.imageRef.name", To: "IBMPowerVSImage"}},
		InstallerNames: []InstallerName{
			nameOf("load balancer", noField, at("loadBalancers[].name")).listedAt("loadBalancers[].name"),
			nameOf("key", noField, at("keyPairName")).endingIn("-key"),
			nameOf("workspace", at("serviceInstance.name"), at("serviceInstance.name")).endingIn("-power-iaas"),
		},

		Essential: Paths{CAPI: []string{"network"}, MAPI: []string{"image", "serviceInstance"}},
	}
}

func namesWorkspace(capi, _ *View) bool {
	return !capi.Spec.Key("serviceInstance").IsEmpty() || !capi.Spec.Key("serviceInstanceID").IsEmpty()
}

// powerVSReference reads a reference in Machine API, whose type says whether it has an id or a name.
func powerVSReference(path string) Source {
	byID := id(path+".id").alsoWrite(path+".type", "ID")
	byName := at(path+".name").alsoWrite(path+".type", "Name")
	return byID.orElse(byName)
}

// powerVSProcessors reads the number of processors. The layers have different defaults for shared ones.
func powerVSProcessors(sharedDefault string) Source {
	return at("processors").quantity("").without("0").orWhen("processorType", "Dedicated", "1").or(sharedDefault)
}

// isClusterOSImage reports whether Cluster API has the installer's own image, and Machine API the install-config's.
func isClusterOSImage(m *View, capi, mapi Reading) bool {
	if capi.String() != "rhcos-"+m.InfraID || mapi.Omitted {
		return false
	}
	return !m.Config.IsSet() || m.Config.Key("clusterOSImage").Text() == mapi.String()
}
