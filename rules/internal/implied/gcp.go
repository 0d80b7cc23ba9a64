package implied

func gcpRows(s section) [][]row {
	cluster := infraCluster("GCPCluster")
	project := s.config("projectID")
	host := s.config("networkProjectID")
	network := orElse(s.config("network"), texts("<infraID>-network"))
	workerSubnet := orElse(s.config("computeSubnet"), texts("<infraID>-worker-subnet"))
	labels := s.config("userLabels[]").As(keyValue)
	const (
		tag        = "{parentID}/{key}={value}"
		key        = "defaultMachinePlatform.osDisk.encryptionKey.kmsKey"
		driversKey = "spec.driverConfig.gcp.kmsKey"
	)
	return [][]row{
		// In a shared VPC, an existing zone may be adopted.
		s.zones(orElse(s.config("dns.privateZone.name"), when(has(s.path("networkProjectID")), something, texts("<infraID>-private-zone")))),
		s.blankZones(), apiEndpoint(cluster), bypassesProxy(texts(metadataAddress, "metadata", "metadata.google.internal")),
		dualStack("4.20"), customImage("4.20", s.inWorkerPools("osImage")...),
		withEffect(findsResources,
			expect(infrastructure, s.status("projectID"), project),
			expect(cloudConfig, cloudKey("project-id"), project),
			// A user-provisioned install into a shared VPC is told to set these two by hand.
			expect(cloudConfig, cloudKey("network-project-id"), ifProvisioned(host)),
			expect(cloudConfig, cloudKey("subnetwork-name"), ifProvisioned(workerSubnet)),
			expect(cloudConfig, cloudKey("node-instance-prefix"), texts("<infraID>")),
			expect(cloudConfig, cloudKey("external-instance-groups-prefix"), texts("<infraID>")),
			expect(workers, at("networkInterfaces[0].projectID"), host),
			expect(workers, at("networkInterfaces[0].network"), network)),
		withEffect("this decides whether the cluster creates firewall rules",
			expect(cloudConfig,
				cloudKey("firewall-rules-management").Only("Disabled"),
				when(is(s.path("firewallRulesManagement"), "Unmanaged"), texts("Disabled"), nothing)),
			expect(cluster,
				at("spec.network.firewall.defaultRulesManagement").Or("Managed"),
				s.config("firewallRulesManagement").Or("Managed"))),
		withEffect(tagsResources,
			expect(infrastructure, s.status("resourceLabels[]").As(keyValue), labels),
			expect(infrastructure, s.status("resourceTags[]").As(tag), s.config("userTags[]").As(tag)),
			expect(cluster, withoutOwn(at("spec.additionalLabels").Entries()), withoutOwn(labels)).allowsExtraValues(),
			expect(cluster, at("spec.resourceManagerTags[]").As(tag), s.config("userTags[]").As(tag)).allowsExtraValues().since("4.20")),
		withEffect(encryptsVolumes,
			expect(csiDriver, at(driversKey).As("{keyRing}/{name}"), s.config(key).As("{keyRing}/{name}")).allowsExtraValues(),
			expect(csiDriver, at(driversKey+".projectID"), when(has(s.path(key)), ifSet(s.config(key+".projectID")), anything)),
			expect(csiDriver, at(driversKey+".location"), ifSet(s.config(key+".location")))),
		withEffect(facesInternet,
			expect(cluster,
				at("spec.loadBalancer.loadBalancerType"),
				when(isInternal, texts("Internal"), texts("InternalExternal"))).since("4.17"),
			expect(bootstrap, at("publicIP").Or("false"), trueUnless(isInternal))),
		withEffect(buildsNetwork,
			expect(cluster, at("spec.project"), project),
			expect(cluster, at("spec.network.name"), network),
			expect(cluster, at("spec.network.hostProject"), host),
			expect(cluster,
				at("spec.network.subnets[].name"),
				including(workerSubnet, orElse(s.config("controlPlaneSubnet"), texts("<infraID>-master-subnet"))))),
	}
}

// isUserProvisionedOnGCP is true where the shared VPC procedure applies.
// That sets publish: Internal, and then makes the ingress public by hand.
var isUserProvisionedOnGCP = fact(lacksMachinesOnGCP)

func lacksMachinesOnGCP(s *scope) bool { return s.Platform == "GCP" && !hasMAPIMasters(s) }
