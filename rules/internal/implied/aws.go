package implied

func awsRows(s section) [][]row {
	cluster := infraCluster("AWSCluster")
	hasSubnets := has(s.path("vpc.subnets"), s.path("subnets"))
	withRole := func(role string) reading { return s.config("vpc.subnets[]").where("roles[].type", role).as("{id}") }
	const routers = "spec.endpointPublishingStrategy.loadBalancer.providerParameters.aws."
	endpoints := s.config("serviceEndpoints[]").as(endpoint)
	return [][]row{
		s.zones(orElse(s.config("hostedZone"), texts("<infraID>-int"))),
		so(writesRecords, expect(dns, at("spec.platform.aws.privateZoneIAMRole"), s.config("hostedZoneRole"))),
		s.ipFamily(), dualStack(20), customImage(20, s.inWorkerPools("amiID")...),
		so("nodes report addresses of these families", expect(cloudConfig, cloudKey("NodeIPFamilies"),
			when(is(s.path("ipFamily"), "DualStackIPv4Primary", "DualStackIPv6Primary"), texts("ipv4", "ipv6"), nothing)).addable()),
		so(tagsResources,
			expect(infrastructure, s.status("resourceTags[]").as(keyValue), when(is(s.path("propagateUserTags"), "true"), s.config("userTags").entries(), nothing)),
			expect(cluster, at("spec.additionalTags").entries().lessOwn(), s.config("userTags").entries().lessOwn()).addable()),
		so(callsEndpoints,
			expect(infrastructure, s.spec("serviceEndpoints[]").as(endpoint), endpoints),
			expect(infrastructure, s.status("serviceEndpoints[]").as(endpoint), endpoints)),
		so("the routers get this kind of load balancer",
			expect(ingress, at("spec.loadBalancer.platform.aws.type").or("Classic"), s.config("lbType").or("Classic"))),
		so("the routers' load balancer stands in these subnets", expect(ingressController,
			at(routers+"classicLoadBalancer.subnets.ids[]", routers+"networkLoadBalancer.subnets.ids[]"), withRole("IngressControllerLB")).addable()),
		so("packets above the path's own limit are lost", expect(operatorNetwork, at("spec.defaultNetwork.ovnKubernetesConfig.mtu"),
			when(is("networking.networkType", "OVNKubernetes"),
				orElse(at("networking.clusterNetworkMTU"), when(is("compute[].name", "edge"), something, nothing)), anything)).addable()),
		so(encryptsVolumes, expect(csiDriver, at("spec.driverConfig.aws.kmsKeyARN"), s.config("defaultMachinePlatform.rootVolume.kmsKeyARN")).addable()),
		so(facesInternet,
			expect(cluster, at("spec.controlPlaneLoadBalancer.scheme"), texts("internal")),
			expect(cluster, at("spec.secondaryControlPlaneLoadBalancer.scheme"), when(isPublic("apiserver"), texts("internet-facing"), nothing)),
			expect(bootstrap, at("publicIP").or("false"), when(isPublicOnly, texts("true"), falsehood(isInternal)))),
		so(buildsNetwork,
			expect(cluster, at("spec.network.vpc.cidrBlock"), when(hasSubnets, anything, ifSet(at("networking.machineNetwork[0].cidr")))),
			expect(cluster, at("spec.network.vpc.id"), when(hasSubnets, something, nothing)),
			expect(cluster, at("spec.network.subnets[].id"), when(hasSubnets, at(s.path("vpc.subnets[].id"), s.path("subnets[]")).defaulted(), anything)),
			expect(cluster, at("spec.controlPlaneLoadBalancer.subnets[]"), ifSet(withRole("ControlPlaneInternalLB"))),
			expect(cluster, at("spec.secondaryControlPlaneLoadBalancer.subnets[]"), when(isPublic("apiserver"), ifSet(withRole("ControlPlaneExternalLB")), anything)),
			expect(cluster, at("spec.network.vpc.elasticIpPool.publicIpv4Pool"), s.config("publicIpv4Pool"))),
		so("node ports are closed to any other range", expect(cluster, at("spec.network.nodePortIngressRuleCidrBlocks[]"),
			including(at("networking.machineNetwork[].cidr"))).since(18)),
		so("where the bucket's objects cannot be deleted, the install fails without it", expect(cluster, at("spec.s3Bucket.bestEffortDeleteObjects").or("false"),
			at(s.path("bestEffortDeleteIgnition"), s.path("preserveBootstrapIgnition")).only("true").or("false")).since(18)),
	}
}

// isPublicOnly is set by the installer's environment, and shows only in the masters.
var isPublicOnly = condition{phrase{"the masters have public addresses"}, func(f *facts) (bool, cause) {
	for _, master := range f.Masters {
		if master.CAPI != nil && master.CAPI.Unreadable == "" {
			return master.CAPI.Spec.Key("publicIP").Text() == "true", cause{}
		}
	}
	return false, cause{}
}}
