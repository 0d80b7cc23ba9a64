package implied

func awsRows(s section) [][]row {
	cluster := infraCluster("AWSCluster")
	hasSubnets := has(s.path("vpc.subnets"), s.path("subnets"))
	const routers = "spec.endpointPublishingStrategy.loadBalancer.providerParameters.aws."
	endpoints := s.config("serviceEndpoints[]").As(endpoint)
	return [][]row{
		s.zones(orElse(s.config("hostedZone"), texts("<infraID>-int"))),
		withEffect(writesRecords, expect(dns, at("spec.platform.aws.privateZoneIAMRole"), s.config("hostedZoneRole"))),
		s.blankZones(),
		bypassesProxy(texts(metadataAddress)),
		withEffect(reachesAPI,
			expect(cluster,
				at("spec.controlPlaneLoadBalancer.ingressRules[].fromPort"),
				when(isPublic("apiserver"), including(texts("22623")), including(texts("22623", "6443")))),
			expect(cluster, at("spec.controlPlaneLoadBalancer.additionalListeners[].port"), including(texts("22623"))),
			expect(cluster,
				at("spec.secondaryControlPlaneLoadBalancer.ingressRules[].fromPort"),
				when(both(isPublic("apiserver"), hasPublicLoadBalancer), including(texts("6443")), anything))),
		s.ipFamily(), dualStack("4.20"), customImage("4.20", s.inWorkerPools("amiID")...),
		withEffect("nodes report addresses only for these IP families",
			expect(cloudConfig,
				cloudKey("NodeIPFamilies"),
				when(is(s.path("ipFamily"), "DualStackIPv4Primary", "DualStackIPv6Primary"), texts("ipv4", "ipv6"), nothing)).allowsExtraValues()),
		withEffect(tagsResources,
			expect(infrastructure,
				s.status("resourceTags[]").As(keyValue),
				when(is(s.path("propagateUserTags"), "true"), s.config("userTags").Entries(), nothing)),
			expect(cluster, withoutOwn(at("spec.additionalTags").Entries()), withoutOwn(s.config("userTags").Entries())).allowsExtraValues()),
		withEffect(callsEndpoints,
			expect(infrastructure, s.spec("serviceEndpoints[]").As(endpoint), endpoints),
			expect(infrastructure, s.status("serviceEndpoints[]").As(endpoint), endpoints)),
		withEffect("this sets the type of the ingress load balancer",
			expect(ingress, at("spec.loadBalancer.platform.aws.type").Or("Classic"), s.config("lbType").Or("Classic"))),
		withEffect("the ingress load balancer is created in these subnets",
			expect(ingressController,
				at(routers+"classicLoadBalancer.subnets.ids[]", routers+"networkLoadBalancer.subnets.ids[]"),
				s.subnetsWithRole("IngressControllerLB")).allowsExtraValues()),
		withEffect("if the MTU is too high, large packets are dropped",
			expect(operatorNetwork,
				at("spec.defaultNetwork.ovnKubernetesConfig.mtu"),
				when(is("networking.networkType", "OVNKubernetes"),
					orElse(at("networking.clusterNetworkMTU"), when(is("compute[].name", "edge"), something, nothing)),
					anything)).allowsExtraValues()),
		withEffect(encryptsVolumes,
			expect(csiDriver, at("spec.driverConfig.aws.kmsKeyARN"), s.config("defaultMachinePlatform.rootVolume.kmsKeyARN")).allowsExtraValues()),
		withEffect(facesInternet,
			expect(cluster, at("spec.controlPlaneLoadBalancer.scheme"), texts("internal")),
			expect(cluster,
				at("spec.secondaryControlPlaneLoadBalancer.scheme"),
				when(isPublic("apiserver"), texts("internet-facing"), nothing)),
			expect(bootstrap, at("publicIP").Or("false"), when(isPublicOnly, texts("true"), trueUnless(isInternal)))),
		withEffect(buildsNetwork,
			expect(cluster, at("spec.network.vpc.cidrBlock"), when(hasSubnets, anything, ifSet(at("networking.machineNetwork[0].cidr")))),
			expect(cluster, at("spec.network.vpc.id"), when(hasSubnets, something, nothing)),
			expect(cluster,
				at("spec.network.subnets[].id"),
				when(hasSubnets, inInstallersCopy(at(s.path("vpc.subnets[].id"), s.path("subnets[]"))), anything)),
			expect(cluster, at("spec.controlPlaneLoadBalancer.subnets[]"), ifSet(s.subnetsWithRole("ControlPlaneInternalLB"))),
			expect(cluster,
				at("spec.secondaryControlPlaneLoadBalancer.subnets[]"),
				when(isPublic("apiserver"), ifSet(s.subnetsWithRole("ControlPlaneExternalLB")), anything)),
			expect(cluster, at("spec.network.vpc.elasticIpPool.publicIpv4Pool"), s.config("publicIpv4Pool"))),
		withEffect("node ports are closed to any other range",
			expect(cluster,
				at("spec.network.nodePortIngressRuleCidrBlocks[]"),
				including(at("networking.machineNetwork[].cidr"))).since("4.18")),
		withEffect("without it, the install fails if the bootstrap's S3 objects cannot be deleted",
			expect(cluster,
				at("spec.s3Bucket.bestEffortDeleteObjects").Or("false"),
				at(s.path("bestEffortDeleteIgnition"), s.path("preserveBootstrapIgnition")).Only("true").Or("false")).since("4.18")),
	}
}

// subnetsWithRole selects the ids of the install-config's subnets that have a role.
func (s section) subnetsWithRole(role string) fields {
	return s.config("vpc.subnets[]").Where("roles[].type", role).As("{id}")
}

// hasPublicLoadBalancer keeps a missing load balancer from being reported twice.
var hasPublicLoadBalancer = fact(func(s *scope) bool {
	root := infraCluster("AWSCluster").firstRoot(s)
	return root != nil && root.Get("spec.secondaryControlPlaneLoadBalancer").IsSet()
})

// isPublicOnly is turned on by the installer's environment, and shows only in the masters.
var isPublicOnly = fact(firstMasterIsPublic)

func firstMasterIsPublic(s *scope) bool {
	for _, master := range s.Masters {
		if master.CAPI != nil && master.CAPI.IsReadable() {
			return master.CAPI.Spec.Key("publicIP").IsTrue()
		}
	}
	return false
}
