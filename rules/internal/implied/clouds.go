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

// zones returns the rows for the DNS zones of a cloud on which a user may provide the DNS. The first is for the private zone.
func (s section) zones(private expectation) []row {
	public := when(isPublic("ingress"), ifProvisioned(something), nothing)
	// On AWS, the first tech previews of user-provisioned DNS still wrote both zones.
	withOwnDNS := nothing
	if s == "aws" {
		withOwnDNS = when(releaseIsIn(release.Since("4.20")), nothing, anything)
	}
	return withEffect(writesRecords,
		expect(dns,
			matchedBy(zone("privateZone"), `(?:^|/managedZones/|/resourceGroups/)([^/]+)(?:$|/providers/)`),
			when(s.hasOwnDNS(), withOwnDNS, ifProvisioned(private))),
		expect(dns, zone("publicZone"), when(s.hasOwnDNS(), withOwnDNS, public)),
		expect(infrastructure,
			s.status("cloudLoadBalancerConfig.dnsType").Only("ClusterHosted"),
			when(s.hasOwnDNS(), texts("ClusterHosted"), nothing)))
}

func (s section) ipFamily() []row {
	return withEffect("this sets the IP families of load balancers and nodes",
		expect(infrastructure, s.status("ipFamily").Or("IPv4"), s.config("ipFamily").Or("IPv4")))
}

// trueUnless expects "false" if a condition is true, and otherwise "true".
func trueUnless(c condition) expectation { return when(c, texts("false"), texts("true")) }
