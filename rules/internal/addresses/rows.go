package addresses

import (
	"fmt"
	"strings"
)

// A row compares some addresses of one kind of object with some ranges.
type row struct {
	kind     string
	subjects source
	relation relation
	// others is not used by apartFromEachOther and notEveryone.
	others source
	// effect says what goes wrong. It ends the message.
	effect string
	// fix replaces the usual advice. It is only for an install-config.
	fix string
	// mayBeDeliberate makes a finding a warning, except in what repeat has just generated.
	mayBeDeliberate bool
	// isKnown makes a finding a warning, where the installer itself writes such an address from a valid config.
	isKnown bool
}

// A relation is what a row requires of each of its subjects.
type relation int

const (
	// within requires one of the other ranges to contain the subject.
	within relation = iota
	// apartFrom forbids an overlap with any of the other ranges.
	apartFrom
	// apartFromEachOther forbids an overlap with another subject.
	apartFromEachOther
	// notEveryone forbids the range of all addresses.
	notEveryone
)

// Effects that several rows share.
const (
	misroutes      = "traffic for one network will be routed to the other"
	rejectedSubnet = "the cloud will reject the subnet"
	rejectedVIP    = "the network operator will reject the VIP"
	blocksNodes    = "the firewall rules for the machine network will not cover the subnet's nodes"
	opensPort      = "anyone who can reach the network can try to log in"
)

var rows = []row{
	{kind: "InstallConfig", subjects: configPodNetworks, relation: apartFrom, others: machineNetworks, effect: misroutes},
	{kind: "InstallConfig", subjects: configServiceNetworks, relation: apartFrom, others: machineNetworks, effect: misroutes},
	{kind: "InstallConfig", subjects: configServiceNetworks, relation: apartFrom, others: configPodNetworks, effect: misroutes},
	{kind: "InstallConfig", subjects: configPodNetworks, relation: apartFromEachOther, effect: misroutes},
	{kind: "InstallConfig", subjects: machineNetworks, relation: apartFromEachOther, effect: "the installer will reject the config"},
	{kind: "InstallConfig", subjects: configJoinSubnet, relation: apartFrom, others: everyNetwork, effect: misroutes},
	{
		kind: "InstallConfig", subjects: defaultOVNSubnets, relation: apartFrom, others: everyNetwork, effect: misroutes, mayBeDeliberate: true,
		fix: "Use another range, or move OVN's subnet with ovnKubernetesConfig in the install-config or in the network operator's Network.",
	},
	{kind: "InstallConfig", subjects: bareMetalVIPs, relation: within, others: machineNetworks, effect: "the installer will reject the config"},

	{kind: "Network", subjects: podNetworks, relation: apartFrom, others: machineNetworks, effect: misroutes},
	{kind: "Network", subjects: serviceNetworks, relation: apartFrom, others: machineNetworks, effect: misroutes},
	{kind: "Network", subjects: serviceNetworks, relation: apartFrom, others: podNetworks, effect: misroutes},
	{kind: "Network", subjects: podNetworks, relation: apartFromEachOther, effect: misroutes},
	{kind: "Network", subjects: joinSubnets, relation: apartFrom, others: everyNetwork, effect: misroutes},
	{kind: "Network", subjects: joinSubnets, relation: apartFromEachOther, effect: "the network operator will reject the subnet"},
	{kind: "Network", subjects: olderJoinSubnets, relation: apartFrom, others: everyNetwork, effect: misroutes},
	{kind: "Network", subjects: hybridNetworks, relation: apartFrom, others: everyNetwork, effect: misroutes},

	{kind: "Infrastructure", subjects: specVIPs, relation: within, others: specNetworks, effect: rejectedVIP},
	{kind: "Infrastructure", subjects: statusVIPs, relation: within, others: statusNetworks, effect: rejectedVIP},

	{kind: "AWSCluster", subjects: awsSubnets.firstAddresses(), relation: within, others: machineNetworks, effect: blocksNodes},
	{kind: "AWSCluster", subjects: awsSubnets, relation: within, others: awsVPC, effect: rejectedSubnet},
	{kind: "AWSCluster", subjects: awsSubnets, relation: apartFromEachOther, effect: rejectedSubnet},
	{
		kind: "AWSCluster", subjects: awsMachineSubnets, relation: within, others: awsIgnitionSources,
		effect: "machines in the subnet cannot fetch their Ignition config",
	},
	{kind: "AWSCluster", subjects: awsSSHSources, relation: notEveryone, effect: opensPort, mayBeDeliberate: true},

	{
		kind: "AzureCluster", subjects: azureAPIAddress, relation: within, others: azureControlPlaneSubnet,
		effect: "the Cluster API provider will reject the AzureCluster",
	},
	{kind: "AzureCluster", subjects: azureSubnets, relation: within, others: azureNetwork, effect: rejectedSubnet},
	{kind: "AzureCluster", subjects: azureSubnets, relation: apartFromEachOther, effect: rejectedSubnet},
	{kind: "AzureCluster", subjects: azureSources, relation: notEveryone, effect: opensPort, mayBeDeliberate: true},

	{kind: "GCPCluster", subjects: gcpSubnets.firstAddresses(), relation: within, others: machineNetworks, effect: blocksNodes},
	{kind: "GCPCluster", subjects: gcpSubnets, relation: apartFromEachOther, effect: rejectedSubnet},

	{kind: "OpenStackCluster", subjects: managedVIPs, relation: within, others: managedSubnets, effect: "the VIP's port cannot be created"},
	{
		kind: "OpenStackCluster", subjects: managedVIPs, relation: apartFrom, others: allocationPools,
		effect: "OpenStack may assign the address to another port first", isKnown: true,
	},

	{
		kind: "Provisioning", subjects: provisioningAddress, relation: within, others: provisioningNetwork,
		effect: "the bare metal operator will reject the address",
	},
}

// othersName returns what a message calls the range that a subject is compared with.
func (r *row) othersName() string {
	if r.relation == apartFromEachOther {
		return r.subjects.name
	}
	return r.others.name
}

// Describe lists the rows in Markdown.
func Describe() string {
	var page strings.Builder
	page.WriteString("\n| Object | Address or range | Must | Otherwise |\n|---|---|---|---|\n")
	for i := range rows {
		r := &rows[i]
		fmt.Fprintf(&page, "| %s | %s | %s | %s |\n", r.kind, r.subjects.name, r.requirement(), r.effect)
	}
	return page.String()
}

func (r *row) requirement() string {
	switch r.relation {
	case within:
		return "be inside the " + r.othersName()
	case notEveryone:
		return "not allow every address, if the API is private"
	case apartFromEachOther:
		return "not overlap another " + r.othersName()
	default:
		return "not overlap the " + r.othersName()
	}
}
