package implied

import "github.com/manifestlint/manifestlint/lint/release"

// Effects that several clouds share.
const (
	writesRecords   = "this decides which DNS zones get the cluster's records"
	tagsResources   = "cloud resources get only the tags in the manifest"
	callsEndpoints  = "the cluster uses the public endpoint of any service that is not listed"
	encryptsVolumes = "persistent volumes are encrypted with this key, or with the cloud's default key if there is none"
	buildsNetwork   = "Cluster API creates or uses the network that the manifest describes"
	facesInternet   = "this controls what is reachable from the internet"
	reachesAPI      = "the API and the machine config server can be reached only on these ports"
	findsResources  = "the cloud controller and the operators use this to find the cluster's resources"
)

// Templates that several clouds share.
const (
	endpoint = "{name}={url}"
	keyValue = "{key}={value}"
)

// zone selects a DNS zone's id or its tags.
func zone(kind string) fields { return at("spec."+kind+".id", "spec."+kind+".tags.Name") }

// hasMachines is false of a user-provisioned install, which is told to delete the zones.
var hasMachines = fact(hasMAPIMasters)

func hasMAPIMasters(s *scope) bool { return len(s.MAPIMasters()) > 0 }

// ifProvisioned checks nothing in a user-provisioned install.
func ifProvisioned(e expectation) expectation { return when(hasMachines, e, anything) }

func (s section) hasOwnDNS() condition { return is(s.path("userProvisionedDNS"), "Enabled") }

// zones returns the rows for the DNS zones of a cloud on which a user may provide the DNS.
func (s section) zones(private expectation) []row {
	// A user-provisioned install that deletes one zone must delete the other, or the cluster's records are only half written.
	publicIfPrivate := when(hasPrivateZone, something, anything)
	privateIfPublic := when(hasPublicZone, something, anything)
	public := when(isPublic("ingress"), when(hasMachines, something, publicIfPrivate), nothing)
	// On AWS, the first tech previews of user-provisioned DNS still wrote both zones.
	withOwnDNS := nothing
	if s == "aws" {
		withOwnDNS = when(releaseIsIn(release.Since("4.20")), nothing, anything)
	}
	// Azure Stack Hub keeps its zone.
	privateWithOwnDNS := withOwnDNS
	if s == "azure" {
		privateWithOwnDNS = when(is(s.path("cloudName"), "AzureStackCloud"), ifProvisioned(something), nothing)
	}
	return withEffect(writesRecords,
		expect(dns,
			matchedBy(zone("privateZone"), `(?:^|/managedZones/|/resourceGroups/)([^/]+)(?:$|/providers/)`),
			when(s.hasOwnDNS(), privateWithOwnDNS, when(hasMachines, private, privateIfPublic))),
		expect(dns, zone("publicZone"), when(s.hasOwnDNS(), withOwnDNS, public)),
		expect(infrastructure,
			s.status("cloudLoadBalancerConfig.dnsType").Only("ClusterHosted"),
			when(s.hasOwnDNS(), texts("ClusterHosted"), nothing)))
}

// blankZones expects no zone whose key was left when its id was deleted. The installer itself does that on Azure, with user-provisioned DNS.
func (s section) blankZones() []row {
	blank := at("spec").Using(blankMapsOf).Only("privateZone", "publicZone")
	return withEffect("the ingress operator tries to write DNS records to a blank zone, so delete its key too",
		expect(dns, blank, when(hasMachines, when(s.hasOwnDNS(), nothing, anything), nothing)).installerBugIf(s.hasOwnDNS()))
}

var (
	hasPublicZone  = fact(func(s *scope) bool { return dnsHasZone(s, "publicZone") })
	hasPrivateZone = fact(func(s *scope) bool { return dnsHasZone(s, "privateZone") })
)

func dnsHasZone(s *scope, kind string) bool {
	root := dns.firstRoot(s)
	return root != nil && !root.Key("spec").Key(kind).IsEmpty()
}

// apiEndpoint expects the port on which Cluster API serves the API, where the installer states it.
func apiEndpoint(cluster target) []row {
	return withEffect(reachesAPI, expect(cluster, at("spec.controlPlaneEndpoint.port"), texts("6443")).since("4.17"))
}

// bypassesProxy expects the addresses that nodes must reach without the proxy on a platform, such as the metadata service.
func bypassesProxy(addresses expectation) []row {
	usesList := when(is("proxy.noProxy", "*"), anything, including(addresses))
	return withEffect("traffic to anything that is not listed goes through the proxy",
		expect(byKind(configGroup, "Proxy"), at("status.noProxy").Split(","), when(has("proxy.httpProxy", "proxy.httpsProxy"), usesList, anything)))
}

const metadataAddress = "169.254.169.254"

func (s section) ipFamily() []row {
	return withEffect("this sets the IP families of load balancers and nodes",
		expect(infrastructure, s.status("ipFamily").Or("IPv4"), s.config("ipFamily").Or("IPv4")))
}

// trueUnless expects "false" if a condition is true, and otherwise "true".
func trueUnless(c condition) expectation { return when(c, texts("false"), texts("true")) }
