package implied

func gcpRows(s section) [][]row {
	cluster := infraCluster("GCPCluster")
	project, host := s.config("projectID"), s.config("networkProjectID")
	network := orElse(s.config("network"), texts("<infraID>-network"))
	workerSubnet := orElse(s.config("computeSubnet"), texts("<infraID>-worker-subnet"))
	labels := s.config("userLabels[]").as(keyValue)
	const tag, key, driversKey = "{parentID}/{key}={value}", "defaultMachinePlatform.osDisk.encryptionKey.kmsKey", "spec.driverConfig.gcp.kmsKey"
	return [][]row{
		// In a shared VPC, an existing zone may be adopted.
		s.zones(orElse(s.config("dns.privateZone.name"), when(has(s.path("networkProjectID")), something, texts("<infraID>-private-zone")))),
		dualStack(20), customImage(20, s.inWorkerPools("osImage")...),
		so(findsResources,
			expect(infrastructure, s.status("projectID"), project),
			expect(cloudConfig, cloudKey("project-id"), project),
			// A user-provisioned install into a shared VPC is told to set these two by hand.
			expect(cloudConfig, cloudKey("network-project-id"), ifProvisioned(host)),
			expect(cloudConfig, cloudKey("subnetwork-name"), ifProvisioned(workerSubnet)),
			expect(cloudConfig, cloudKey("node-instance-prefix"), texts("<infraID>")),
			expect(workers, at("networkInterfaces[0].projectID"), host),
			expect(workers, at("networkInterfaces[0].network"), network)),
		so("it decides who makes the firewall's rules",
			expect(cloudConfig, cloudKey("firewall-rules-management").only("Disabled"), when(is(s.path("firewallRulesManagement"), "Unmanaged"), texts("Disabled"), nothing)),
			expect(cluster, at("spec.network.firewall.defaultRulesManagement").or("Managed"), s.config("firewallRulesManagement").or("Managed"))),
		so(tagsResources,
			expect(infrastructure, s.status("resourceLabels[]").as(keyValue), labels),
			expect(infrastructure, s.status("resourceTags[]").as(tag), s.config("userTags[]").as(tag)),
			expect(cluster, at("spec.additionalLabels").entries().lessOwn(), labels.lessOwn()).addable(),
			expect(cluster, at("spec.resourceManagerTags[]").as(tag), s.config("userTags[]").as(tag)).addable().since(20)),
		so(encryptsVolumes,
			expect(csiDriver, at(driversKey).as("{keyRing}/{name}"), s.config(key).as("{keyRing}/{name}")).addable(),
			expect(csiDriver, at(driversKey+".projectID"), when(has(s.path(key)), ifSet(s.config(key+".projectID")), anything)),
			expect(csiDriver, at(driversKey+".location"), ifSet(s.config(key+".location")))),
		so(facesInternet,
			expect(cluster, at("spec.loadBalancer.loadBalancerType"), when(isInternal, texts("Internal"), texts("InternalExternal"))).since(17),
			expect(bootstrap, at("publicIP").or("false"), falsehood(isInternal))),
		so(buildsNetwork,
			expect(cluster, at("spec.project"), project),
			expect(cluster, at("spec.network.name"), network),
			expect(cluster, at("spec.network.hostProject"), host),
			expect(cluster, at("spec.network.subnets[].name"), including(workerSubnet, orElse(s.config("controlPlaneSubnet"), texts("<infraID>-master-subnet"))))),
	}
}

// isUserProvisionedOnGCP is true where the shared VPC procedure applies. That sets publish: Internal, and then makes the ingress public by hand.
var isUserProvisionedOnGCP = condition{phrase{"the user provisions the machines on GCP"}, func(f *facts) (bool, cause) {
	return f.Platform == "GCP" && len(f.MAPIMasters()) == 0, cause{}
}}
