package implied

import "regexp"

func azureRows(s section) [][]row {
	cluster := infraCluster("AzureCluster")
	group := orElse(s.config("resourceGroupName"), texts("<infraID>-rg"))
	networkGroup := orElse(s.config("networkResourceGroupName"), group)
	cloud := s.config("cloudName").Or("AzurePublicCloud")
	isStack := is(s.path("cloudName"), "AzureStackCloud")
	hasNetwork := has(s.path("virtualNetwork"))
	routesItself := is(s.path("outboundType"), "UserDefinedRouting")
	const key = "defaultMachinePlatform.osDisk.diskEncryptionSet"
	return [][]row{
		s.zones(when(isStack, something, group)),
		withEffect(writesRecords,
			expect(dns,
				matchedBy(at("spec.publicZone.id"), `/resourceGroups/([^/]+)/`),
				when(hasPublicZone, ifSet(s.config("baseDomainResourceGroupName")), anything)),
			expect(cluster, at("spec.networkSpec.privateDNSZone").Only("None"), when(s.hasOwnDNS(), texts("None"), nothing)).since("4.21"),
			expect(cluster, at("spec.networkSpec.privateDNSZoneName"), texts("<domain>"))),
		s.blankZones(),
		withEffect(writesRecords,
			expect(dns, zoneName("privateZone"), when(hasPrivateZone, when(isStack, something, texts("<domain>")), anything)),
			expect(dns, zoneName("publicZone"), when(hasPublicZone, something, anything))),
		bypassesProxy(texts(metadataAddress)),
		withEffect(reachesAPI,
			expect(cluster, at("spec.networkSpec.subnets[].securityGroup.securityRules[].destinationPorts"), including(texts("6443"))).since("4.17")),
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
			expect(cloudConfig, cloudKey("securityGroupName"), texts("<infraID>-nsg")),
			expect(cloudConfig, cloudKey("routeTableName"), something),
			expect(cloudConfig, cloudKey("subscriptionId"), sameAs(cluster, at("spec.subscriptionID")))),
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

// zoneName selects the name in a DNS zone's resource id. An id that lacks its subscription or its resource group has none.
func zoneName(kind string) fields {
	id := regexp.MustCompile(`(?i)^/subscriptions/[^/]+/resourceGroups/[^/]+/providers/Microsoft.Network/(?:private)?dnszones/([^/]+)$`)
	return at("spec."+kind+".id").Then("", func(_ *scope, text string) string {
		if match := id.FindStringSubmatch(text); match != nil {
			return match[1]
		}
		return ""
	})
}
