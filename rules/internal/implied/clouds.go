package implied

// Effects that several clouds share.
const (
	writesRecords   = "the ingress operator writes the routers' records to the zones named here, and to no other"
	tagsResources   = "the cloud's resources get the tags that are listed here"
	callsEndpoints  = "the cluster calls the endpoints that are listed here, and otherwise the public ones"
	encryptsVolumes = "persistent volumes are encrypted with the key named here, and otherwise with the cloud's own"
	buildsNetwork   = "Cluster API builds, or uses, the network that is described here"
	facesInternet   = "it decides what can be reached from the internet"
	findsResources  = "the cloud controller and the operators look for the cluster's resources there"
)

// Templates that several clouds share.
const (
	endpoint = "{name}={url}"
	keyValue = "{key}={value}"
)

// zone selects a DNS zone's id or its tags.
func zone(kind string) fields { return at("spec."+kind+".id", "spec."+kind+".tags.Name") }

// hasMachines is false of a user-provisioned install, which is told to delete the zones.
var hasMachines = fact{description: "the installer provisions the machines", isTrue: hasMAPIMasters}

func hasMAPIMasters(s *scope) bool { return len(s.MAPIMasters()) > 0 }

// ifProvisioned checks nothing in a user-provisioned install.
func ifProvisioned(e expectation) expectation { return when(hasMachines, e, anything) }

func (s section) hasOwnDNS() condition { return is(s.path("userProvisionedDNS"), "Enabled") }

// zones returns the rows for the DNS zones of a cloud on which a user may provide the DNS. The first is for the private zone.
func (s section) zones(private expectation) []row {
	public := when(isPublic("ingress"), ifProvisioned(something), nothing)
	return withEffect(writesRecords,
		expect(dns,
			matchedBy(zone("privateZone"), `(?:^|/managedZones/|/resourceGroups/)([^/]+)(?:$|/providers/)`),
			when(s.hasOwnDNS(), nothing, ifProvisioned(private))),
		expect(dns, zone("publicZone"), when(s.hasOwnDNS(), nothing, public)),
		expect(infrastructure,
			s.status("cloudLoadBalancerConfig.dnsType").Only("ClusterHosted"),
			when(s.hasOwnDNS(), texts("ClusterHosted"), nothing)))
}

func (s section) ipFamily() []row {
	return withEffect("load balancers and nodes get addresses of these families",
		expect(infrastructure, s.status("ipFamily").Or("IPv4"), s.config("ipFamily").Or("IPv4")))
}

// trueUnless expects "false" if a condition is true, and otherwise "true".
func trueUnless(c condition) expectation { return when(c, texts("false"), texts("true")) }
