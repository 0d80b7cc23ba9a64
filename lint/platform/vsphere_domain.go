package platform

import (
	"cmp"
	"path"
	"strings"

	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file relates a vSphere machine to the failure domains that the Infrastructure defines.

// workspaceOf returns the map that has a machine's server, datacenter and the like.
func workspaceOf(m *View) *manifest.Node {
	if m.IsCAPI {
		return m.Spec
	}
	return m.Spec.Key("workspace")
}

func locateOnVSphere(m *View) Placement {
	if named := manifest.ValueOf(m.Spec.Key("failureDomain")); m.IsCAPI && named.IsSet() {
		return Placement{Zone: named}
	}
	workspace := workspaceOf(m)
	location := workspace.Key("resourcePool")
	for _, field := range workspace.Children() {
		if field.IsUnknown() {
			location = field
			break
		}
	}
	var fitting []*manifest.Node
	for _, domain := range m.definedDomains() {
		if fitsVSphereDomain(m, domain) {
			fitting = append(fitting, domain)
		}
	}
	return Placement{Zone: chooseDomain(m, fitting, location)}
}

func fitsVSphereDomain(m *View, domain *manifest.Node) bool {
	workspace := workspaceOf(m)
	topology := domain.Key("topology")
	// Cluster API has no field for the VM group.
	if !m.IsCAPI && !hasPath(workspace.Key("vmGroup"), domain.Get("zoneAffinity.hostGroup.vmGroup").Text()) {
		return false
	}
	pool := cmp.Or(topology.Key("resourcePool").Text(), topology.Key("computeCluster").Text()+"/Resources")
	return hasPath(workspace.Key("server"), domain.Key("server").Text()) &&
		hasPath(workspace.Key("datacenter"), topology.Key("datacenter").Text()) &&
		hasPath(workspace.Key("datastore"), topology.Key("datastore").Text()) &&
		hasPath(workspace.Key("resourcePool"), pool)
}

// hasPath reports whether a field has this path of vSphere's inventory, whatever its doubled or trailing slashes.
func hasPath(field *manifest.Node, want string) bool {
	return path.Clean(field.Text()) == path.Clean(want)
}

// vSphereDefaults returns what the operator takes where a failure domain's topology is blank.
func vSphereDefaults(domain *manifest.Node) (folder, pool, image string) {
	folder = "/" + domain.Get("topology.datacenter").Text() + "/vm/" + InfraIDMark
	pool = path.Clean("/" + domain.Get("topology.computeCluster").Text() + "/Resources")
	image = InfraIDMark + "-rhcos-" + domain.Key("region").Text() + "-" + domain.Key("zone").Text()
	return folder, pool, image
}

func moveOnVSphere(m *View, domain *manifest.Node) Edits {
	topology := domain.Key("topology")
	workspace := workspaceOf(m)
	folder, pool, image := vSphereDefaults(domain)

	var edits Edits
	edits.setPath(workspace.Key("server"), domain.Key("server").Text())
	edits.setPath(workspace.Key("datacenter"), topology.Key("datacenter").Text())
	edits.setPath(workspace.Key("datastore"), topology.Key("datastore").Text())
	edits.setPath(workspace.Key("folder"), cmp.Or(topology.Key("folder").Text(), m.withInfraID(folder)))
	edits.setPath(workspace.Key("resourcePool"), path.Clean(cmp.Or(topology.Key("resourcePool").Text(), pool)))

	template := cmp.Or(topology.Key("template").Text(), m.withInfraID(image))
	hasBareName := !strings.Contains(m.Spec.Key("template").Text(), "/")
	if hasBareName && strings.HasPrefix(path.Base(template), m.InfraID) {
		template = path.Base(template) // as the installer names the one that it imports
	}
	edits.setPath(m.Spec.Key("template"), template)

	for i, network := range topology.Key("networks").Items() {
		name := network.Text()
		if m.IsCAPI {
			name = path.Join(topology.Key("computeCluster").Text(), name)
		}
		edits.setPath(m.Spec.Get("network.devices").Item(i).Key("networkName"), name)
	}
	if !m.IsCAPI {
		edits.setPath(workspace.Key("vmGroup"), domain.Get("zoneAffinity.hostGroup.vmGroup").Text())
	} else if m.Spec.Key("failureDomain").IsSet() {
		edits.setPath(m.Spec.Key("failureDomain"), domain.Key("name").Text())
	}
	return edits
}

// setPath adds an edit, unless the field has that path already.
func (e *Edits) setPath(field *manifest.Node, text string) {
	if !hasPath(field, text) {
		*e = append(*e, edit.Set(field, edit.Text(text)))
	}
}

func compareWithDomainOnVSphere(m, template *View, domain *manifest.Node) []Match {
	folder, pool, image := vSphereDefaults(domain)
	matches := []Match{
		compareDomainField(m, domain, at("workspace.datastore"), at("topology.datastore")),
		compareDomainField(m, domain, at("workspace.folder"), at("topology.folder").or(folder)),
		compareDomainField(m, domain, at("workspace.resourcePool"), at("topology.resourcePool").or(pool)),
		compareDomainField(m, domain, at("template").lastSegment(), at("topology.template").lastSegment().or(image)),
		compareDomainField(m, domain, at("network.devices[].networkName").inOrder(), at("topology.networks[]").inOrder()),
	}
	return append(matches, compareAddressPools(m, template)...)
}

// compareAddressPools compares each network device's address pools, and with them its name servers, with the template's.
func compareAddressPools(m, template *View) []Match {
	pools := at("addressesFromPools[]").as("{name} in {group} {resource}").inOrder()
	servers := at("nameservers[]").inOrder()
	templateDevices := template.Spec.Get("network.devices")
	firstPools := templateDevices.Item(0).Key("addressesFromPools")

	var matches []Match
	for i, device := range m.Spec.Get("network.devices").Items() {
		inMachine := m.within(device)
		inTemplate := template.within(templateDevices.Item(i))
		// The operator keeps the template's devices only if the first has an address pool. Otherwise there is nothing to read.
		if firstPools.IsEmpty() {
			inTemplate = template.within(firstPools)
		}
		match := compare("network.devices[].addressesFromPools", pools.Read(inMachine), pools.Read(inTemplate))
		matches = append(matches, match)
		if !match.Differs && !match.Have.Omitted {
			matches = append(matches, compare("network.devices[].nameservers", servers.Read(inMachine), servers.Read(inTemplate)))
		}
	}
	return matches
}
