package implied

import (
	"fmt"
	"slices"
	"strings"
)

func commonRows() [][]row {
	network, proxy := single(configGroup, "Network"), single(configGroup, "Proxy")
	gate, version := single(configGroup, "FeatureGate"), single(configGroup, "ClusterVersion")
	digests, policy := pooled(single(configGroup, "ImageDigestMirrorSet")), pooled(single(operatorGroup, "ImageContentSourcePolicy"))
	const mirror, sized = "{source} from {mirrors[]}", "{cidr} in parts of /{hostPrefix}"
	usesProxy, hasBundle := has("proxy.httpProxy", "proxy.httpsProxy"), has("additionalTrustBundle")
	trusted := when(hasBundle, texts("user-ca-bundle"), nothing)
	return slices.Concat([][]row{
		so("the certificates and the DNS records are made for the install-config's domain",
			expect(dns, at("spec.baseDomain"), texts("<domain>")).fatal(),
			expect(infrastructure, at("status.apiServerURL"), texts("https://api.<domain>:6443")).fatal(),
			expect(infrastructure, at("status.apiServerInternalURI"), texts("https://api-int.<domain>:6443")).fatal()),
		so("routes get their names in this domain", expect(ingress, at("spec.domain"), texts("apps.<domain>"))),
		so("operators choose their replicas and their nodes by it",
			expect(infrastructure, at("status.controlPlaneTopology"), controlPlaneTopology),
			expect(infrastructure, at("status.infrastructureTopology"), infrastructureTopology).editable(),
			expect(single(configGroup, "Scheduler"), at("spec.mastersSchedulable").or("false"), when(hasWorkers, texts("false"), texts("true"))).editable()),
		so("CPU partitioning cannot be changed after the install",
			expect(infrastructure, at("status.cpuPartitioning").or("None"), at("cpuPartitioningMode").or("None"))),
		so("pods and services get their addresses by the manifest, while the proxy's exceptions and the certificates follow the config",
			expect(network, at("spec.clusterNetwork[].cidr"), ifSet(at("networking.clusterNetwork[].cidr"))),
			expect(network, at("spec.clusterNetwork[]").as(sized), when(hasSameNetworks, ifSet(at("networking.clusterNetwork[]").as(sized).defaulted()), anything)),
			expect(network, at("spec.serviceNetwork[]"), ifSet(at("networking.serviceNetwork[]"))),
			expect(network, at("spec.networkType"), ifSet(at("networking.networkType").defaulted()))),
		so("OVN takes this range for itself", expect(operatorNetwork, at("spec.defaultNetwork.ovnKubernetesConfig.ipv4.internalJoinSubnet"),
			at("networking.ovnKubernetesConfig.ipv4.internalJoinSubnet")).addable()),
		so("the installer and the cluster then have different features on",
			expect(gate, at("spec.featureSet"), at("featureSet")),
			expect(gate, at("spec.customNoUpgrade.enabled[]"), gates("true")).addable(),
			expect(gate, at("spec.customNoUpgrade.disabled[]"), gates("false")).addable()),
		so("the cluster's traffic goes by the Proxy, and the bootstrap's by the config",
			expect(proxy, at("spec.httpProxy"), at("proxy.httpProxy")),
			expect(proxy, at("spec.httpsProxy"), at("proxy.httpsProxy")),
			expect(proxy, at("spec.noProxy").split(","), at("proxy.noProxy").split(",")).addable(),
			expect(proxy, at("status.httpProxy"), at("proxy.httpProxy")),
			expect(proxy, at("status.httpsProxy"), at("proxy.httpsProxy"))),
		so("what is not listed goes through the proxy", expect(proxy, at("status.noProxy").split(","), when(usesProxy,
			when(is("proxy.noProxy", "*"), texts("*"), including(
				at("proxy.noProxy").split(","), texts("api-int.<domain>", ".cluster.local", ".svc", "localhost"),
				at("networking.machineNetwork[].cidr", "networking.clusterNetwork[].cidr", "networking.serviceNetwork[]").defaulted())),
			nothing))),
		so("the cluster trusts only the certificates that it is given here",
			expect(proxy, at("spec.trustedCA.name"), when(has("proxy"), trusted, when(is("additionalTrustBundlePolicy", "Always"), trusted, nothing))).addable(),
			expect(named("", "ConfigMap", "user-ca-bundle"), at("metadata.name"), trusted).addable()),
		so("nodes pull from the mirrors that are listed here, and otherwise from the source",
			expect(digests, at("spec.imageDigestMirrors[]").as(mirror), at("imageDigestSources[]").as(mirror)).addable(),
			expect(digests, at("spec.imageDigestMirrors[]").as("{source}: {mirrorSourcePolicy}"), at("imageDigestSources[]").as("{source}: {sourcePolicy}")).addable(),
			expect(policy, at("spec.repositoryDigestMirrors[]").as(mirror), at("imageContentSources[]").as(mirror)).addable()),
		so("it decides which components are installed",
			expect(version, at("spec.capabilities.baselineCapabilitySet"), at("capabilities.baselineCapabilitySet")),
			expect(version, at("spec.capabilities.additionalEnabledCapabilities[]"), at("capabilities.additionalEnabledCapabilities[]"))),
		so("the cluster looks for its updates there", expect(version, at("spec.channel").cut(`-(\d+\.\d+)$`), ownChannel)),
		so("nodes run this operating system",
			expect(single("machineconfiguration.openshift.io", "OSImageStream").optional(), at("spec.defaultStream"), ifSet(at("osImageStream")))),
		so("the cluster renews its certificates by it",
			expect(single(configGroup, "PKI").optional(), at("spec.certificateManagement.mode"), when(has("pki"), texts("Custom"), texts("Default")))),
		so("the router's load balancer is then open to the internet, or closed to it", expect(ingressController,
			at("spec.endpointPublishingStrategy.loadBalancer.scope").only("Internal"),
			when(isPublic("ingress"), nothing, when(isUserProvisionedOnGCP, anything, texts("Internal")))).addable()),
	}, forEachRole(machineConfigRows))
}

// A role is a pool of the machine-config operator, and the install-config's pools that are in it.
type role struct{ name, pools string }

var roles = []role{{"master", "controlPlane"}, {"worker", "compute[]"}, {"arbiter", "arbiter"}}

func forEachRole(rows func(role) []row) (all [][]row) {
	for _, r := range roles {
		all = append(all, rows(r))
	}
	return all
}

// expect holds the role's MachineConfigs to something, if the config has such a pool. Users add their own.
func (r role) expect(field reading, w want) row {
	if r.name == "arbiter" {
		w = when(has(r.pools), w, anything)
	}
	return expect(machineConfigs(r.name), field, w).addable()
}

func (r role) argumentIf(c condition, argument string) row {
	return r.expect(at("spec.kernelArguments[]").only(argument), when(c, texts(argument), nothing))
}

func machineConfigRows(r role) []row {
	return slices.Concat(
		so("FIPS mode cannot be changed after the install", r.expect(at("spec.fips").only("true"), at("fips").only("true"))),
		so("only the keys here can log in to a node",
			r.expect(at("spec.config.passwd.users[].sshAuthorizedKeys[]").split("\n"), at("sshKey").split("\n"))),
		so("hyperthreading is on unless the kernel is told otherwise", r.argumentIf(is(r.pools+".hyperthreading", "Disabled"), "nosmt")))
}

// dualStack has the nodes wait for both their addresses, from some release on.
func dualStack(minor int) []row {
	return slices.Concat(forEachRole(func(r role) []row {
		return so("without it a node can start with only one of its two addresses", r.argumentIf(has("networking.serviceNetwork[1]"), "ip=dhcp,dhcp6").since(minor))
	})...)
}

// customImage keeps the machine-config operator from replacing the workers' image.
func customImage(minor int, paths ...string) []row {
	managers := at("spec.managedBootImages.machineManagers[]").where("resource", "machinesets").as("{selection.mode}").only("None")
	return so("unless the mode is None, the cluster replaces the workers' image with its own",
		expect(single(operatorGroup, "MachineConfiguration"), managers, when(has(paths...), texts("None"), nothing)).addable().since(minor))
}

func (s section) inWorkerPools(path string) []string {
	return []string{s.path("defaultMachinePlatform." + path), "compute[]." + s.path(path)}
}

// gates lists the features that the config turns on, or off.
func gates(state string) want {
	return derivation{phrase{"each of `featureGates` that is " + state}, func(f *facts) implication {
		all := at("featureGates[]").derive(f)
		var chosen []item
		for _, gate := range all.items {
			if name, value, _ := strings.Cut(gate.text, "="); strings.EqualFold(value, state) {
				chosen = append(chosen, item{text: name, node: gate.node})
			}
		}
		all.items = chosen
		return all
	}}
}

// hasSameNetworks keeps one edit from being reported twice.
var hasSameNetworks = condition{phrase{"the ranges agree"}, func(f *facts) (bool, cause) {
	ranges := at("spec.clusterNetwork[].cidr")
	for _, network := range single(configGroup, "Network").find(f) {
		missing, extra := at("networking.clusterNetwork[].cidr").derive(f).compare(ranges.read(network.roots[0], ""))
		return len(missing)+len(extra) == 0, cause{}
	}
	return false, cause{}
}}

var ownChannel = derivation{phrase{"the installer's own minor version, if it is a release of OpenShift"}, func(f *facts) implication {
	release, version := f.generation.Release, single(configGroup, "ClusterVersion").find(f)
	if release.Version == nil || version == nil {
		return implication{mode: notJudged}
	}
	spec := version[0].roots[0].Key("spec")
	if isOKD := strings.Contains(release.Version.Text(), "okd") || spec.Key("upstream").IsSet(); isOKD || spec.Key("channel").IsEmpty() {
		return implication{mode: notJudged}
	}
	return implication{items: []item{{text: fmt.Sprint(release.Major, ".", release.Minor)}}, cause: cause{from: release.Version}}
}}
