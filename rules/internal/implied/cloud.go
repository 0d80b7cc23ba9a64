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

	endpoint = "{name}={url}"
	keyValue = "{key}={value}"
)

// zone reads a DNS zone's id or its tags.
func zone(kind string) reading { return at("spec."+kind+".id", "spec."+kind+".tags.Name") }

// hasMachines is false of a user-provisioned install, which is told to delete the zones.
var hasMachines = condition{phrase{"the installer provisions the machines"}, func(f *facts) (bool, cause) {
	return len(f.MAPIMasters()) > 0, cause{}
}}

func ifProvisioned(w want) want { return when(hasMachines, w, anything) }

func (s section) hasOwnDNS() condition { return is(s.path("userProvisionedDNS"), "Enabled") }

// zones is for the clouds on which a user may provide the DNS.
func (s section) zones(private want) []row {
	public := when(isPublic("ingress"), ifProvisioned(something), nothing)
	return so(writesRecords,
		expect(dns, zone("privateZone").cut(`(?:^|/managedZones/|/resourceGroups/)([^/]+)(?:$|/providers/)`), when(s.hasOwnDNS(), nothing, ifProvisioned(private))),
		expect(dns, zone("publicZone"), when(s.hasOwnDNS(), nothing, public)),
		expect(infrastructure, s.status("cloudLoadBalancerConfig.dnsType").only("ClusterHosted"), when(s.hasOwnDNS(), texts("ClusterHosted"), nothing)))
}

func (s section) ipFamily() []row {
	return so("load balancers and nodes get addresses of these families",
		expect(infrastructure, s.status("ipFamily").or("IPv4"), s.config("ipFamily").or("IPv4")))
}

func falsehood(c condition) want { return when(c, texts("false"), texts("true")) }
