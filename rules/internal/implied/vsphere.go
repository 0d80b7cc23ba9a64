package implied

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/selector"
)

func vSphereRows(s section) [][]row {
	var domains []row
	for _, field := range []string{
		"region", "zone", "server", "topology.datacenter", "topology.computeCluster", "topology.datastore", "topology.networks[]",
		"topology.resourcePool", "topology.folder", "topology.template",
	} {
		form := selector.Template("{name}: {" + field + "}")
		configured := inInstallersCopy(s.config("failureDomains[]").As(form))
		domains = append(domains, expect(infrastructure, s.spec("failureDomains[]").As(form), including(configured)))
	}
	const datacenters = "{server}: {datacenters[]}"
	return [][]row{
		// The installer adds a host route for each VIP.
		s.vips(), s.vipsInSpec(including(machineNetworks)), dualStack("4.15"),
		customImage("4.22", s.path("clusterOSImage"), s.path("failureDomains[].topology.template")),
		withEffect("failure domains decide where volumes and replacement masters are created", domains...),
		withEffect(findsResources,
			expect(infrastructure, s.spec("vcenters[]").As(datacenters), ifSet(inInstallersCopy(s.config("vcenters[]").As(datacenters)))),
			// Until 4.18, the cloud config was INI.
			expect(cloudConfig, vCenterDatacenters(), ifSet(inInstallersCopy(s.config("vcenters[]").As(datacenters)))).allowsExtraValues().since("4.18"),
			expect(cloudConfig, cloudKey("global.secretName"), texts("vsphere-creds")).since("4.18"),
			expect(cloudConfig, cloudKey("labels.zone"), when(has(s.path("failureDomains[1]")), something, anything)).since("4.18")),
		withEffect("masters are created in the host groups of Cluster API's failure domains", hostGroupRows(s)...),
		apiEndpoint(pooled(infraCluster("VSphereCluster"))),
	}
}

// hostGroupRows checks the objects that describe each failure domain whose zone is a host group.
func hostGroupRows(s section) []row {
	domains := pooled(infraCluster("VSphereFailureDomain"))
	zones := pooled(infraCluster("VSphereDeploymentZone"))
	var rows []row
	for _, field := range []struct {
		target           target
		inCAPI, inConfig string
	}{
		{target: domains, inCAPI: "region.name", inConfig: "region"},
		{target: domains, inCAPI: "zone.name", inConfig: "zone"},
		{target: domains, inCAPI: "topology.datacenter", inConfig: "topology.datacenter"},
		{target: domains, inCAPI: "topology.computeCluster", inConfig: "topology.computeCluster"},
		{target: domains, inCAPI: "topology.datastore", inConfig: "topology.datastore"},
		{target: domains, inCAPI: "topology.networks[]", inConfig: "topology.networks[]"},
		{target: domains, inCAPI: "topology.hosts.hostGroupName", inConfig: "topology.hostGroup"},
		{target: zones, inCAPI: "placementConstraint.resourcePool", inConfig: "topology.resourcePool"},
		{target: zones, inCAPI: "placementConstraint.folder", inConfig: "topology.folder"},
	} {
		actual := at("").As(selector.Template("{metadata.name}: {spec." + field.inCAPI + "}"))
		configured := s.config("failureDomains[]").Where("zoneType", "HostGroup").As(selector.Template("{name}: {" + field.inConfig + "}"))
		rows = append(rows, expect(field.target, actual, including(inInstallersCopy(configured))))
	}
	inInfrastructure := s.spec("failureDomains[]").As("{name}: {zoneAffinity.hostGroup.hostGroup}")
	return append(rows, expect(infrastructure, inInfrastructure, including(inInstallersCopy(s.config("failureDomains[]").As("{name}: {topology.hostGroup}")))))
}

// vCenterDatacenters selects "server: datacenter" for each datacenter in the cloud config, which has its vCenters in a map.
func vCenterDatacenters() fields {
	f := at("data.config").Using(func(config *manifest.Node) []selector.Item {
		var items []selector.Item
		document, _ := config.Embedded(config.Text())
		for _, vCenter := range document.Key("vcenter").Children() {
			for _, datacenter := range vCenter.Key("datacenters").Items() {
				items = append(items, selector.NewItem(vCenter.Name()+": "+datacenter.Text(), datacenter))
			}
		}
		return items
	})
	f.Fields[0].Label = "datacenters"
	return f
}
