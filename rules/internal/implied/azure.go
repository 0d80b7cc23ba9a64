package implied

import "github.com/manifestlint/manifestlint/lint/manifest"

func azureRows(s section) [][]row {
	cluster := infraCluster("AzureCluster")
	group := orElse(s.config("resourceGroupName"), texts("<infraID>-rg"))
	networkGroup := orElse(s.config("networkResourceGroupName"), group)
	cloud := s.config("cloudName").or("AzurePublicCloud")
	isStack, hasNetwork := is(s.path("cloudName"), "AzureStackCloud"), has(s.path("virtualNetwork"))
	routesItself := is(s.path("outboundType"), "UserDefinedRouting")
	subnets := func(role, older string) want {
		return allOf(s.config("subnets[]").where("role", role).as("{name}").defaulted(), s.config(older).defaulted())
	}
	const key = "defaultMachinePlatform.osDisk.diskEncryptionSet"
	zones := s.zones(when(isStack, something, group))
	// Stack Hub keeps its zone.
	zones[0].want = when(isStack, ifProvisioned(something), zones[0].want)
	return [][]row{
		zones,
		so(writesRecords,
			expect(dns, at("spec.publicZone.id").cut(`/resourceGroups/([^/]+)/`), when(hasPublicZone, ifSet(s.config("baseDomainResourceGroupName")), anything)),
			expect(cluster, at("spec.networkSpec.privateDNSZone").only("None"), when(s.hasOwnDNS(), texts("None"), nothing)),
			expect(cluster, at("spec.networkSpec.privateDNSZoneName"), texts("<domain>"))),
		so("the ingress operator takes a blank zone for one that it must write to",
			expect(dns, at("spec").keys().only("privateZone", "publicZone"), when(both(hasBlankZone, s.hasOwnDNS()), nothing, anything)).usual(s.hasOwnDNS())),
		s.ipFamily(), dualStack(20), customImage(22, s.inWorkerPools("osImage")...),
		so(findsResources,
			expect(infrastructure, s.status("resourceGroupName"), group),
			expect(infrastructure, s.status("networkResourceGroupName"), networkGroup),
			expect(infrastructure, s.status("cloudName"), cloud),
			expect(infrastructure, s.status("armEndpoint"), s.config("armEndpoint")),
			expect(cloudConfig, cloudKey("cloud"), cloud),
			expect(cloudConfig, cloudKey("location"), s.config("region")),
			expect(cloudConfig, cloudKey("resourceGroup"), group),
			expect(cloudConfig, cloudKey("vnetResourceGroup"), networkGroup),
			expect(cloudConfig, cloudKey("vnetName"), orElse(s.config("virtualNetwork"), texts("<infraID>-vnet"))),
			expect(cloudConfig, cloudKey("subnetName"), oneOf(orElse(subnets("node", "computeSubnet"), texts("<infraID>-worker-subnet")))),
			expect(cloudConfig, cloudKey("securityGroupName"), texts("<infraID>-nsg"))),
		so(tagsResources,
			expect(infrastructure, s.status("resourceTags[]").as(keyValue), s.config("userTags").entries()),
			expect(cluster, at("spec.additionalTags").entries().lessOwn(), s.config("userTags").entries().lessOwn()).addable().since(18)),
		so(encryptsVolumes,
			expect(csiDriver, at("spec.driverConfig.azure.diskEncryptionSet").as("{resourceGroup}/{name}"), s.config(key).as("{resourceGroup}/{name}")).addable(),
			expect(csiDriver, at("spec.driverConfig.azure.diskEncryptionSet.subscriptionID"),
				orElse(s.config(key+".subscriptionId"), when(has(s.path(key)), something, nothing))).addable()),
		so(facesInternet, expect(bootstrap, at("allocatePublicIP").or("false"), falsehood(isInternal)).since(18)),
		so("nodes reach the internet through it",
			expect(cluster, at("spec.networkSpec.controlPlaneOutboundLB.name"), when(routesItself, nothing, something)).since(18),
			expect(workers, at("publicLoadBalancer"), when(routesItself, nothing, when(is(s.path("outboundType"), "Loadbalancer"), texts("<infraID>"), anything))),
			expect(cluster, at("spec.networkSpec.subnets[].natGateway.name"),
				when(is(s.path("outboundType"), "NATGatewaySingleZone", "NATGatewayMultiZone"), something, anything))),
		so(buildsNetwork,
			expect(cluster, at("spec.resourceGroup"), group),
			expect(cluster, at("spec.azureEnvironment").or("AzurePublicCloud"), cloud),
			expect(cluster, at("spec.networkSpec.vnet.name"), ifSet(s.config("virtualNetwork"))),
			expect(cluster, at("spec.networkSpec.vnet.resourceGroup"), when(hasNetwork, networkGroup, anything)),
			expect(cluster, at("spec.networkSpec.vnet.cidrBlocks[]"), when(hasNetwork, anything, including(at("networking.machineNetwork[0].cidr")))),
			expect(cluster, at("spec.networkSpec.subnets[]").where("role", "node").as("{name}"), including(subnets("node", "computeSubnet"))),
			expect(cluster, at("spec.networkSpec.subnets[]").where("role", "control-plane").as("{name}"), including(subnets("control-plane", "controlPlaneSubnet")))),
	}
}

// inDNS tests the generation's DNS object.
func inDNS(description string, test func(spec *manifest.Node) bool) condition {
	return condition{phrase{description}, func(f *facts) (bool, cause) {
		found := dns.find(f)
		return found != nil && test(found[0].roots[0].Key("spec")), cause{}
	}}
}

var (
	hasPublicZone = inDNS("there is a public zone", func(spec *manifest.Node) bool { return !spec.Key("publicZone").IsEmpty() })
	hasBlankZone  = inDNS("the zones are blank", func(spec *manifest.Node) bool {
		return spec.Key("privateZone").IsEmpty() && spec.Key("publicZone").IsEmpty()
	})
)
