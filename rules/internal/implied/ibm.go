package implied

import "slices"

// ibmZones returns the DNS rows of IBM's two clouds, which keep a public domain in one service and a private one in another.
func (s section) ibmZones() []row {
	return withEffect(writesRecords,
		expect(dns, zone("privateZone"), ifProvisioned(something)),
		expect(dns, zone("publicZone"), when(isInternal, nothing, ifProvisioned(something))),
		expect(infrastructure, s.status("cisInstanceCRN"), when(isInternal, nothing, something)),
		expect(infrastructure, s.status("dnsInstanceCRN"), when(isInternal, something, nothing)))
}

// overrides expects the cloud config's endpoints to be the Infrastructure's. It takes pairs of a key and a service.
func (s section) overrides(pairs ...string) (rows []row) {
	// The cloud controller adds the API's version itself.
	const unversioned = `^(.*?)(?:/v\d+)?/?$`
	for pair := range slices.Chunk(pairs, 2) {
		listed := matchedBy(s.status("serviceEndpoints[]").Where("name", pair[1]).As("{url}"), unversioned)
		rows = append(rows, expect(cloudConfig, matchedBy(cloudKey(pair[0]), unversioned), sameAs(infrastructure, listed)).since("4.17"))
	}
	return withEffect(callsEndpoints, rows...)
}

func ibmCloudRows(s section) [][]row {
	cluster := infraCluster("IBMVPCCluster")
	group := orElse(s.config("resourceGroupName"), texts("<infraID>"))
	network := orElse(s.config("vpcName"), texts("<infraID>-vpc"))
	return [][]row{
		s.ibmZones(), dualStack("4.20"),
		withEffect(callsEndpoints,
			expect(infrastructure, s.status("serviceEndpoints[]").As(endpoint), s.config("serviceEndpoints[]").As(endpoint))),
		s.overrides("iamEndpointOverride", "IAM", "g2EndpointOverride", "VPC", "rmEndpointOverride", "ResourceManager"),
		withEffect(findsResources,
			expect(infrastructure, s.status("resourceGroupName"), group),
			expect(cloudConfig, cloudKey("clusterID"), texts("<infraID>")),
			expect(cloudConfig, cloudKey("region"), s.config("region")),
			expect(cloudConfig, cloudKey("g2ResourceGroupName"), group),
			expect(cloudConfig, cloudKey("g2VpcName"), network),
			expect(cloudConfig,
				cloudKey("g2VpcSubnetNames").Split(","),
				including(at(s.path("controlPlaneSubnets[]"), s.path("computeSubnets[]"))))),
		withEffect(encryptsVolumes,
			expect(csiDriver,
				at("spec.driverConfig.ibmcloud.encryptionKeyCRN"),
				s.config("defaultMachinePlatform.bootVolume.encryptionKey")).allowsExtraValues()),
		apiEndpoint(cluster),
		withEffect(reachesAPI,
			expect(cluster, at("spec.network.loadBalancers[]").Where("public", "false").As("{additionalListeners[].port}"), including(texts("6443", "22623"))),
			expect(cluster,
				at("spec.network.loadBalancers[]").Where("public", "true").As("{additionalListeners[].port}"),
				when(isInternal, anything, including(texts("6443"))))),
		withEffect(facesInternet,
			expect(cluster, at("spec.network.loadBalancers[].public").Only("true"), when(isInternal, nothing, texts("true")))),
		withEffect(buildsNetwork,
			expect(cluster, at("spec.resourceGroup"), group),
			expect(cluster, at("spec.network.vpc.name"), network),
			expect(cluster, at("spec.network.resourceGroup.name"), orElse(s.config("networkResourceGroupName"), group)),
			expect(cluster, at("spec.network.controlPlaneSubnets[].name"), ifSet(s.config("controlPlaneSubnets[]"))),
			expect(cluster, at("spec.network.workerSubnets[].name"), ifSet(s.config("computeSubnets[]")))),
	}
}

func powerVSRows(s section) [][]row {
	cluster := infraCluster("IBMPowerVSCluster")
	group := s.config("powervsResourceGroup")
	endpoints := s.config("serviceEndpoints[]").As(endpoint)
	isDisconnected := both(isInternal, isMirrored)
	rows := [][]row{
		s.ibmZones(), dualStack("4.20"),
		withEffect(callsEndpoints,
			expect(infrastructure, s.spec("serviceEndpoints[]").As(endpoint), when(isDisconnected, including(endpoints), endpoints)),
			expect(infrastructure,
				s.spec("serviceEndpoints[].name"),
				when(isDisconnected, including(texts("IAM", "Power", "ResourceController", "VPC")), anything)).since("4.18"),
			expect(infrastructure,
				s.status("serviceEndpoints[]").As(endpoint),
				sameAs(infrastructure, s.spec("serviceEndpoints[]").As(endpoint))).since("4.17")),
		s.overrides("iamEndpointOverride", "IAM", "g2EndpointOverride", "VPC", "powerVSEndpointOverride", "Power",
			"rcEndpointOverride", "ResourceController", "rmEndpointOverride", "ResourceManager"),
		withEffect(findsResources,
			expect(infrastructure, s.status("resourceGroup"), group),
			expect(cloudConfig, cloudKey("clusterID"), texts("<infraID>")),
			expect(cloudConfig, cloudKey("g2ResourceGroupName"), group),
			expect(cloudConfig, cloudKey("region"), ifSet(s.config("vpcRegion"))),
			expect(cloudConfig, cloudKey("g2VpcName"), when(has(s.path("vpcName")), something, texts("vpc-<infraID>"))),
			expect(cloudConfig, cloudKey("powerVSCloudInstanceID"), s.config("serviceInstanceGUID")),
			expect(cloudConfig, cloudKey("powerVSRegion"), ifSet(s.config("region"))),
			expect(cloudConfig, cloudKey("powerVSZone"), s.config("zone"))),
		withEffect(reachesAPI, expect(cluster, at("spec.loadBalancers[].additionalListeners[].port"), including(texts("22623")))),
		withEffect("on Power VS, pods can reach external networks only through their host",
			expect(operatorNetwork,
				at("spec.defaultNetwork.ovnKubernetesConfig.gatewayConfig.routingViaHost"),
				when(is("networking.networkType", "OVNKubernetes"), texts("true"), anything))),
		withEffect(buildsNetwork,
			expect(cluster, at("spec.dhcpServer.cidr"), ifSet(at("networking.machineNetwork[0].cidr"))),
			expect(cluster, at("spec.dhcpServer.dnsServer"), when(isInternal, something, anything)).since("4.18"),
			expect(cluster, at("spec.dhcpServer.snat").Or("true"), trueUnless(isDisconnected)).since("4.18"),
			expect(cluster, at("spec.resourceGroup.name"), group),
			expect(cluster, at("spec.serviceInstance.id"), s.config("serviceInstanceGUID")),
			expect(cluster, at("spec.vpc.region"), ifSet(s.config("vpcRegion"))),
			expect(cluster, at("spec.transitGateway.name", "spec.transitGateway.id"), ifSet(s.config("tgName")))),
	}
	for _, r := range []role{masterRole, workerRole} {
		rows = append(rows,
			withEffect("without it, nodes do not use multipath for their disks",
				r.expect(at("spec.kernelArguments[]").Only("rd.multipath=default"), texts("rd.multipath=default")).since("4.16")),
			withEffect("without it, nodes keep the default SMT level",
				r.machineConfigIf("powersmt", has(r.pools+"."+s.path("smtLevel")))),
			withEffect("nodes of a disconnected cluster need it to reach IBM Cloud services",
				r.machineConfigIf("chrony", isDisconnected).since("4.18"),
				r.machineConfigIf("routes", isDisconnected).since("4.18")))
	}
	return rows
}

// machineConfigIf expects the installer's MachineConfig whose name has this suffix, if a condition is true.
func (r role) machineConfigIf(suffix string, c condition) row {
	name := "99-" + r.name + "-" + suffix
	return r.expect(at("metadata.name").Only(name), when(c, texts(name), anything))
}
