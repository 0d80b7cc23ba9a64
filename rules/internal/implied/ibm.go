package implied

import "slices"

// ibmZones is for IBM's two clouds, which keep a public domain in one service and a private one in another.
func (s section) ibmZones() []row {
	return so(writesRecords,
		expect(dns, zone("privateZone"), ifProvisioned(something)),
		expect(dns, zone("publicZone"), when(isInternal, nothing, ifProvisioned(something))),
		expect(infrastructure, s.status("cisInstanceCRN"), when(isInternal, nothing, something)),
		expect(infrastructure, s.status("dnsInstanceCRN"), when(isInternal, something, nothing)))
}

// overrides holds the cloud config's endpoints to the Infrastructure's. They are pairs of a key and a service.
func (s section) overrides(pairs ...string) (rows []row) {
	// The cloud controller adds the API's version itself.
	const unversioned = `^(.*?)(?:/v\d+)?/?$`
	for pair := range slices.Chunk(pairs, 2) {
		listed := s.status("serviceEndpoints[]").where("name", pair[1]).as("{url}").cut(unversioned)
		rows = append(rows, expect(cloudConfig, cloudKey(pair[0]).cut(unversioned), sameAs(infrastructure, listed)).since(17))
	}
	return so(callsEndpoints, rows...)
}

func ibmCloudRows(s section) [][]row {
	cluster := infraCluster("IBMVPCCluster")
	group := orElse(s.config("resourceGroupName"), texts("<infraID>"))
	network := orElse(s.config("vpcName"), texts("<infraID>-vpc"))
	return [][]row{
		s.ibmZones(), dualStack(20),
		so(callsEndpoints, expect(infrastructure, s.status("serviceEndpoints[]").as(endpoint), s.config("serviceEndpoints[]").as(endpoint))),
		s.overrides("iamEndpointOverride", "IAM", "g2EndpointOverride", "VPC", "rmEndpointOverride", "ResourceManager"),
		so(findsResources,
			expect(infrastructure, s.status("resourceGroupName"), group),
			expect(cloudConfig, cloudKey("clusterID"), texts("<infraID>")),
			expect(cloudConfig, cloudKey("region"), s.config("region")),
			expect(cloudConfig, cloudKey("g2ResourceGroupName"), group),
			expect(cloudConfig, cloudKey("g2VpcName"), network),
			expect(cloudConfig, cloudKey("g2VpcSubnetNames").split(","), including(at(s.path("controlPlaneSubnets[]"), s.path("computeSubnets[]"))))),
		so(encryptsVolumes,
			expect(csiDriver, at("spec.driverConfig.ibmcloud.encryptionKeyCRN"), s.config("defaultMachinePlatform.bootVolume.encryptionKey")).addable()),
		so(facesInternet, expect(cluster, at("spec.network.loadBalancers[].public").only("true"), when(isInternal, nothing, texts("true")))),
		so(buildsNetwork,
			expect(cluster, at("spec.resourceGroup"), group),
			expect(cluster, at("spec.network.vpc.name"), network),
			expect(cluster, at("spec.network.resourceGroup.name"), orElse(s.config("networkResourceGroupName"), group)),
			expect(cluster, at("spec.network.controlPlaneSubnets[].name"), ifSet(s.config("controlPlaneSubnets[]"))),
			expect(cluster, at("spec.network.workerSubnets[].name"), ifSet(s.config("computeSubnets[]")))),
	}
}

func powerVSRows(s section) [][]row {
	cluster := infraCluster("IBMPowerVSCluster")
	group, endpoints := s.config("powervsResourceGroup"), s.config("serviceEndpoints[]").as(endpoint)
	isDisconnected := both(isInternal, isMirrored)
	rows := [][]row{
		s.ibmZones(), dualStack(20),
		so(callsEndpoints,
			expect(infrastructure, s.spec("serviceEndpoints[]").as(endpoint), when(isDisconnected, including(endpoints), endpoints)),
			expect(infrastructure, s.spec("serviceEndpoints[].name"), when(isDisconnected, including(texts("IAM", "Power", "ResourceController", "VPC")), anything)).since(18),
			expect(infrastructure, s.status("serviceEndpoints[]").as(endpoint), sameAs(infrastructure, s.spec("serviceEndpoints[]").as(endpoint))).since(17)),
		s.overrides("iamEndpointOverride", "IAM", "g2EndpointOverride", "VPC", "powerVSEndpointOverride", "Power",
			"rcEndpointOverride", "ResourceController", "rmEndpointOverride", "ResourceManager"),
		so(findsResources,
			expect(infrastructure, s.status("resourceGroup"), group),
			expect(cloudConfig, cloudKey("clusterID"), texts("<infraID>")),
			expect(cloudConfig, cloudKey("g2ResourceGroupName"), group),
			expect(cloudConfig, cloudKey("region"), ifSet(s.config("vpcRegion"))),
			expect(cloudConfig, cloudKey("g2VpcName"), when(has(s.path("vpcName")), something, texts("vpc-<infraID>"))),
			expect(cloudConfig, cloudKey("powerVSCloudInstanceID"), s.config("serviceInstanceGUID")),
			expect(cloudConfig, cloudKey("powerVSRegion"), ifSet(s.config("region"))),
			expect(cloudConfig, cloudKey("powerVSZone"), s.config("zone"))),
		so("pods reach the outside only through their host", expect(operatorNetwork, at("spec.defaultNetwork.ovnKubernetesConfig.gatewayConfig.routingViaHost"),
			when(is("networking.networkType", "OVNKubernetes"), texts("true"), anything))),
		so(buildsNetwork,
			expect(cluster, at("spec.dhcpServer.cidr"), ifSet(at("networking.machineNetwork[0].cidr"))),
			expect(cluster, at("spec.dhcpServer.dnsServer"), when(isInternal, something, anything)).since(18),
			expect(cluster, at("spec.dhcpServer.snat").or("true"), falsehood(isDisconnected)).since(18),
			expect(cluster, at("spec.resourceGroup.name"), group),
			expect(cluster, at("spec.serviceInstance.id"), s.config("serviceInstanceGUID")),
			expect(cluster, at("spec.vpc.region"), ifSet(s.config("vpcRegion"))),
			expect(cluster, at("spec.transitGateway.name", "spec.transitGateway.id"), ifSet(s.config("tgName")))),
	}
	for _, r := range roles[:2] {
		name := func(ending string, c condition) row {
			own := "99-" + r.name + "-" + ending
			return r.expect(at("metadata.name").only(own), when(c, texts(own), anything))
		}
		rows = append(rows,
			so("a node then has one path to its disk", r.expect(at("spec.kernelArguments[]").only("rd.multipath=default"), texts("rd.multipath=default")).since(16)),
			so("a node then keeps the default number of threads", name("powersmt", has(r.pools+"."+s.path("smtLevel")))),
			so("a disconnected node needs it to reach IBM's services", name("chrony", isDisconnected).since(18), name("routes", isDisconnected).since(18)))
	}
	return rows
}
