package implied

func azureRows(s section) [][]row {
	cluster := infraCluster("AzureCluster")
	group := orElse(s.config("resourceGroupName"), texts("<infraID>-rg"))
	networkGroup := orElse(s.config("networkResourceGroupName"), group)
	cloud := s.config("cloudName").Or("AzurePublicCloud")
	isStack := is(s.path("cloudName"), "AzureStackCloud")
	hasNetwork := has(s.path("virtualNetwork"))
	routesItself := is(s.path("outboundType"), "UserDefinedRouting")
	const key = "defaultMachinePlatform.osDisk.diskEncryptionSet"
	zones := s.zones(when(isStack, something, group))
	// Stack Hub keeps its zone.
	zones[0].expected = when(isStack, ifProvisioned(something), zones[0].expected)
	return [][]row{
		zones,
		withEffect(writesRecords,
			expect(dns,
				matchedBy(at("spec.publicZone.id"), `/resourceGroups/([^/]+)/`),
				when(hasPublicZone, ifSet(s.config("baseDomainResourceGroupName")), anything)),
			expect(cluster, at("spec.networkSpec.privateDNSZone").Only("None"), when(s.hasOwnDNS(), texts("None"), nothing)).since("4.21"),
			expect(cluster, at("spec.networkSpec.privateDNSZoneName"), texts("<domain>"))),
		withEffect("the ingress operator tries to write DNS records to a blank zone",
			expect(dns,
				at("spec").Using(keysOf).Only("privateZone", "publicZone"),
				when(both(hasBlankZone, s.hasOwnDNS()), nothing, anything)).installerBugIf(s.hasOwnDNS())),
		s.ipFamily(), dualStack("4.20"), customImage("4.22", s.inWorkerPools("osImage")...),
		withEffect(findsResources,
			expect(infrastructure, s.status("resourceGroupName"), group),
			expect(infrastructure, s.status("networkResourceGroupName"), networkGroup),
			expect(infrastructure, s.status("cloudName"), cloud),
			expect(infrastructure, s.status("armEndpoint"), s.config("armEndpoint")),
			expect(cloudConfig, cloudKey("cloud"), cloud),
			expect(cloudConfig, cloudKey("location"), s.config("region")),
			expect(cloudConfig, cloudKey("resourceGroup"), group),
			expect(cloudConfig, cloudKey("vnetResourceGroup"), networkGroup),
			expect(cloudConfig, cloudKey("vnetName"), orElse(s.config("virtualNetwork"), texts("<infraID>-vnet"))),
			expect(cloudConfig,
				cloudKey("subnetName"),
				oneOf(orElse(s.azureSubnets("node", "computeSubnet"), texts("<infraID>-worker-subnet")))),
			expect(cloudConfig, cloudKey("securityGroupName"), texts("<infraID>-nsg"))),
		withEffect(tagsResources,
			expect(infrastructure, s.status("resourceTags[]").As(keyValue), s.config("userTags").Entries()),
			expect(cluster,
				withoutOwn(at("spec.additionalTags").Entries()),
				withoutOwn(s.config("userTags").Entries())).allowsExtraValues().since("4.18")),
		withEffect(encryptsVolumes,
			expect(csiDriver,
				at("spec.driverConfig.azure.diskEncryptionSet").As("{resourceGroup}/{name}"),
				s.config(key).As("{resourceGroup}/{name}")).allowsExtraValues(),
			expect(csiDriver,
				at("spec.driverConfig.azure.diskEncryptionSet.subscriptionID"),
				orElse(s.config(key+".subscriptionId"), when(has(s.path(key)), something, nothing))).allowsExtraValues()),
		withEffect(facesInternet, expect(bootstrap, at("allocatePublicIP").Or("false"), trueUnless(isInternal)).since("4.18")),
		withEffect("nodes use it for outbound internet access",
			expect(cluster, at("spec.networkSpec.controlPlaneOutboundLB.name"), when(routesItself, nothing, something)).since("4.18"),
			expect(workers,
				at("publicLoadBalancer"),
				when(routesItself, nothing, when(is(s.path("outboundType"), "Loadbalancer"), texts("<infraID>"), anything))),
			expect(cluster,
				at("spec.networkSpec.subnets[].natGateway.name"),
				when(is(s.path("outboundType"), "NATGatewaySingleZone", "NATGatewayMultiZone"), something, anything))),
		withEffect(buildsNetwork,
			expect(cluster, at("spec.resourceGroup"), group),
			expect(cluster, at("spec.azureEnvironment").Or("AzurePublicCloud"), cloud),
			expect(cluster, at("spec.networkSpec.vnet.name"), ifSet(s.config("virtualNetwork"))),
			expect(cluster, at("spec.networkSpec.vnet.resourceGroup"), when(hasNetwork, networkGroup, anything)),
			expect(cluster,
				at("spec.networkSpec.vnet.cidrBlocks[]"),
				when(hasNetwork, anything, including(at("networking.machineNetwork[0].cidr")))),
			expect(cluster,
				at("spec.networkSpec.subnets[]").Where("role", "node").As("{name}"),
				including(s.azureSubnets("node", "computeSubnet"))),
			expect(cluster,
				at("spec.networkSpec.subnets[]").Where("role", "control-plane").As("{name}"),
				including(s.azureSubnets("control-plane", "controlPlaneSubnet")))),
	}
}

// azureSubnets expects the names of the install-config's subnets that have a role, and of the one in the older field for that role.
func (s section) azureSubnets(role, olderField string) expectation {
	withRole := s.config("subnets[]").Where("role", role).As("{name}")
	return allOf(inInstallersCopy(withRole), inInstallersCopy(s.config(olderField)))
}

var (
	hasPublicZone = fact(dnsHasPublicZone)
	hasBlankZone  = fact(dnsHasOnlyBlankZones)
)

func dnsHasPublicZone(s *scope) bool {
	root := dns.firstRoot(s)
	return root != nil && !root.Get("spec.publicZone").IsEmpty()
}

func dnsHasOnlyBlankZones(s *scope) bool {
	root := dns.firstRoot(s)
	return root != nil && root.Get("spec.privateZone").IsEmpty() && root.Get("spec.publicZone").IsEmpty()
}
