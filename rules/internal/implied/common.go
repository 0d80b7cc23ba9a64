package implied

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/selector"
)

func commonRows() [][]row {
	network := byKind(configGroup, "Network")
	proxy := byKind(configGroup, "Proxy")
	gate := byKind(configGroup, "FeatureGate")
	version := byKind(configGroup, "ClusterVersion")
	digests := pooled(byKind(configGroup, "ImageDigestMirrorSet"))
	policy := pooled(byKind(operatorGroup, "ImageContentSourcePolicy"))
	const (
		mirror = "{source} from {mirrors[]}"
		sized  = "{cidr} in parts of /{hostPrefix}"
	)
	usesProxy := has("proxy.httpProxy", "proxy.httpsProxy")
	hasBundle := has("additionalTrustBundle")
	trusted := when(hasBundle, texts("user-ca-bundle"), nothing)
	networks := at("networking.machineNetwork[].cidr", "networking.clusterNetwork[].cidr", "networking.serviceNetwork[]")
	internalNames := texts("api-int.<domain>", ".cluster.local", ".svc", "localhost")
	noProxy := when(is("proxy.noProxy", "*"),
		texts("*"),
		including(at("proxy.noProxy").Split(","), internalNames, inInstallersCopy(networks)))

	rows := [][]row{
		withEffect("certificates and DNS records are created for the install-config's domain",
			expect(dns, at("spec.baseDomain"), texts("<domain>")).alwaysError(),
			expect(infrastructure, at("status.apiServerURL"), texts("https://api.<domain>:6443")).alwaysError(),
			expect(infrastructure, at("status.apiServerInternalURI"), texts("https://api-int.<domain>:6443")).alwaysError()),
		withEffect("routes get their host names from this domain", expect(ingress, at("spec.domain"), texts("apps.<domain>"))),
		withEffect("operators use this to choose their replica counts and nodes",
			expect(infrastructure, at("status.controlPlaneTopology"), controlPlaneTopology).since("4.8"),
			expect(infrastructure, at("status.infrastructureTopology"), infrastructureTopology).onlyInRounds().since("4.8"),
			expect(byKind(configGroup, "Scheduler"),
				at("spec.mastersSchedulable").Or("false"),
				when(hasWorkers, texts("false"), texts("true"))).onlyInRounds()),
		withEffect("CPU partitioning cannot be changed after the install",
			expect(infrastructure, at("status.cpuPartitioning").Or("None"), at("cpuPartitioningMode").Or("None"))),
		withEffect("pod and service addresses follow the manifest, "+
			"but noProxy and the certificates follow the install-config",
			expect(network, at("spec.clusterNetwork[].cidr"), ifSet(at("networking.clusterNetwork[].cidr"))),
			expect(network,
				at("spec.clusterNetwork[]").As(sized),
				when(hasSameNetworks, ifSet(inInstallersCopy(at("networking.clusterNetwork[]").As(sized))), anything)),
			expect(network, at("spec.serviceNetwork[]"), ifSet(at("networking.serviceNetwork[]"))),
			expect(network, at("spec.networkType"), ifSet(inInstallersCopy(at("networking.networkType"))))),
		withEffect("OVN-Kubernetes reserves this range for internal use",
			expect(operatorNetwork,
				at("spec.defaultNetwork.ovnKubernetesConfig.ipv4.internalJoinSubnet"),
				at("networking.ovnKubernetesConfig.ipv4.internalJoinSubnet")).allowsExtraValues()),
		withEffect("the installer and the cluster will have different features enabled",
			expect(gate, at("spec.featureSet"), at("featureSet")),
			expect(gate, at("spec.customNoUpgrade.enabled[]"), gates("true")).allowsExtraValues(),
			expect(gate, at("spec.customNoUpgrade.disabled[]"), gates("false")).allowsExtraValues()),
		withEffect("the cluster uses the Proxy object, but the bootstrap uses the install-config",
			expect(proxy, at("spec.httpProxy"), at("proxy.httpProxy")),
			expect(proxy, at("spec.httpsProxy"), at("proxy.httpsProxy")),
			expect(proxy, at("spec.noProxy").Split(","), at("proxy.noProxy").Split(",")).allowsExtraValues(),
			expect(proxy, at("status.httpProxy"), at("proxy.httpProxy")),
			expect(proxy, at("status.httpsProxy"), at("proxy.httpsProxy"))),
		withEffect("traffic to anything that is not listed goes through the proxy",
			expect(proxy, at("status.noProxy").Split(","), when(usesProxy, noProxy, nothing)).since("4.3")),
		withEffect("the cluster trusts additional CAs only if they are configured here",
			expect(proxy,
				at("spec.trustedCA.name"),
				when(has("proxy"), trusted, when(is("additionalTrustBundlePolicy", "Always"), trusted, nothing))).allowsExtraValues(),
			expect(byName("", "ConfigMap", "user-ca-bundle"), at("metadata.name"), trusted).allowsExtraValues()),
		withEffect("nodes pull from the source registry unless a mirror is listed",
			expect(digests, at("spec.imageDigestMirrors[]").As(mirror), at("imageDigestSources[]").As(mirror)).allowsExtraValues(),
			expect(digests,
				at("spec.imageDigestMirrors[]").As("{source}: {mirrorSourcePolicy}"),
				at("imageDigestSources[]").As("{source}: {sourcePolicy}")).allowsExtraValues(),
			expect(policy, at("spec.repositoryDigestMirrors[]").As(mirror), at("imageContentSources[]").As(mirror)).allowsExtraValues()),
		withEffect("this decides which optional components are installed",
			expect(version, at("spec.capabilities.baselineCapabilitySet"), at("capabilities.baselineCapabilitySet")),
			expect(version, at("spec.capabilities.additionalEnabledCapabilities[]"), at("capabilities.additionalEnabledCapabilities[]"))),
		withEffect("the cluster looks for updates in this channel",
			expect(version, matchedBy(at("spec.channel"), `-(\d+\.\d+)$`), ownChannel).since("4.16")),
		withEffect("this selects the nodes' operating system",
			expect(byKind(machineConfigGroup, "OSImageStream").optional(), at("spec.defaultStream"), ifSet(at("osImageStream")))),
		withEffect("the cluster uses this when it renews certificates",
			expect(byKind(configGroup, "PKI").optional(),
				at("spec.certificateManagement.mode"),
				when(has("pki"), texts("Custom"), texts("Default")))),
		withEffect("the ingress load balancer is public unless its scope is Internal",
			expect(ingressController,
				at("spec.endpointPublishingStrategy.loadBalancer.scope").Only("Internal"),
				when(isPublic("ingress"), nothing, when(isUserProvisionedOnGCP, anything, texts("Internal")))).allowsExtraValues()),
	}
	for _, r := range roles {
		rows = append(rows, machineConfigRows(r))
	}
	return rows
}

// A role is a pool of the machine-config operator, and the install-config's pools that are in it.
type role struct{ name, pools string }

var (
	masterRole  = role{name: "master", pools: "controlPlane"}
	workerRole  = role{name: "worker", pools: "compute[]"}
	arbiterRole = role{name: "arbiter", pools: "arbiter"}
	roles       = []role{masterRole, workerRole, arbiterRole}
)

// expect returns a row for the role's MachineConfigs, to which users add their own. It applies only if the config has such a pool.
func (r role) expect(field fields, e expectation) row {
	if r == arbiterRole {
		e = when(has(r.pools), e, anything)
	}
	return expect(machineConfigs(r.name), field, e).allowsExtraValues()
}

// argumentIf expects a kernel argument if a condition is true, and otherwise its absence.
func (r role) argumentIf(c condition, argument string) row {
	return r.expect(at("spec.kernelArguments[]").Only(argument), when(c, texts(argument), nothing))
}

func machineConfigRows(r role) []row {
	return slices.Concat(
		withEffect("FIPS mode cannot be changed after the install", r.expect(at("spec.fips").Only("true"), at("fips").Only("true"))),
		withEffect("only the keys in a MachineConfig can log in to a node",
			r.expect(at("spec.config.passwd.users[].sshAuthorizedKeys[]").Split("\n"), at("sshKey").Split("\n"))),
		withEffect("hyperthreading is enabled unless the kernel has the nosmt argument",
			r.argumentIf(is(r.pools+".hyperthreading", "Disabled"), "nosmt").since("4.10")))
}

// customImage expects the machine-config operator to leave the workers' image alone, if one of the settings chooses that image.
func customImage(since string, paths ...string) []row {
	managers := at("spec.managedBootImages.machineManagers[]").Where("resource", "machinesets").As("{selection.mode}").Only("None")
	return withEffect("unless the mode is None, the cluster replaces the workers' boot image with the default",
		expect(byKind(operatorGroup, "MachineConfiguration"),
			managers,
			when(has(paths...), texts("None"), nothing)).allowsExtraValues().since(since))
}

// inWorkerPools returns the paths at which the install-config can give the workers a setting.
func (s section) inWorkerPools(path string) []string {
	return []string{s.path("defaultMachinePlatform." + path), "compute[]." + s.path(path)}
}

// dualStack expects the nodes of a dual-stack cluster to wait for both their addresses, from some release on.
func dualStack(since string) []row {
	var rows []row
	for _, r := range roles {
		rows = append(rows, r.argumentIf(has("networking.serviceNetwork[1]"), "ip=dhcp,dhcp6").since(since))
	}
	return withEffect("without it, a dual-stack node can start with only one of its two addresses", rows...)
}

// gates expects the names of the features that the config sets to a state, "true" or "false".
type gates string

func (gates) Paths() []string { return []string{"featureGates"} }

func (state gates) derive(s *scope) expectedValues {
	all := s.readConfig(at("featureGates[]"))
	chosen := expectedValues{cause: all.cause}
	for _, gate := range all.items {
		name, value, _ := strings.Cut(gate.String(), "=")
		if strings.EqualFold(value, string(state)) {
			chosen.items = append(chosen.items, selector.NewItem(name, gate.Node))
		}
	}
	return chosen
}

// hasSameNetworks keeps one edit from being reported twice.
var hasSameNetworks = fact(clusterNetworksAgree)

func clusterNetworksAgree(s *scope) bool {
	network := byKind(configGroup, "Network").firstRoot(s)
	if network == nil {
		return false
	}
	actual := at("spec.clusterNetwork[].cidr").Select(s, network)
	missing, extra := s.readConfig(at("networking.clusterNetwork[].cidr")).compare(actual.Items)
	return len(missing) == 0 && len(extra) == 0
}

// ownChannel expects the installer's own minor version, if it is a release of OpenShift.
var ownChannel = computed{compute: expectedChannelVersion}

func expectedChannelVersion(s *scope) expectedValues {
	stated := s.generation.StatedVersion
	clusterVersion := byKind(configGroup, "ClusterVersion").firstRoot(s)
	if stated == nil || clusterVersion == nil {
		return expectedValues{mode: unchecked}
	}
	isOKD := strings.Contains(stated.Text(), "okd") || clusterVersion.Get("spec.upstream").IsSet()
	if isOKD || clusterVersion.Get("spec.channel").IsEmpty() {
		return expectedValues{mode: unchecked}
	}
	return oneValue(s.generation.Target.First.String(), cause{node: stated})
}
