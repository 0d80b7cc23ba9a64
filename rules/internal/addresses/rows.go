package addresses

// A row holds some addresses of one kind of object against some ranges.
type row struct {
	kind     string
	subjects source
	relation relation
	others   source
	effect   string
	// mayBeMeant is set if an edit could be deliberate, and isUsual if the installer writes it of a valid config.
	mayBeMeant, isUsual bool
}

type relation int

const (
	within relation = iota
	apartFrom
	apartFromEachOther
	notEveryone
)

const (
	misroutes     = "traffic for one goes to the other"
	refusedSubnet = "the cloud refuses such a subnet"
	refusedVIP    = "the network operator refuses it"
	opensPort     = "whoever can reach the network can try to log in"
)

var (
	podNetworks     = at("a cluster network", "spec.clusterNetwork[].cidr").of("config.openshift.io")
	serviceNetworks = at("a service network", "spec.serviceNetwork[]").of("config.openshift.io")
	joinSubnets     = at("OVN's own range", "spec.defaultNetwork.ovnKubernetesConfig.ipv4.internalJoinSubnet",
		"spec.defaultNetwork.ovnKubernetesConfig.ipv4.internalTransitSwitchSubnet")
	awsSubnets   = at("a subnet", "spec.network.subnets[].cidrBlock")
	azureSubnets = at("a subnet", "spec.networkSpec.subnets[].cidrBlocks[]")
	another      = source{"another", func(*scene) []span { return nil }}
)

var rows = []row{
	{kind: "Network", subjects: podNetworks, relation: apartFrom, others: machineNetworks, effect: misroutes},
	{kind: "Network", subjects: serviceNetworks, relation: apartFrom, others: machineNetworks, effect: misroutes},
	{kind: "Network", subjects: serviceNetworks, relation: apartFrom, others: podNetworks, effect: misroutes},
	{kind: "Network", subjects: podNetworks, relation: apartFromEachOther, others: another, effect: misroutes},
	{kind: "Network", subjects: joinSubnets, relation: apartFrom, others: everyNetwork, effect: misroutes},

	{kind: "Infrastructure", subjects: vips("spec.platformSpec"), others: networksBeside("spec.platformSpec"), effect: refusedVIP},
	{kind: "Infrastructure", subjects: vips("status.platformStatus"), others: networksBeside("status.platformStatus"), effect: refusedVIP},

	{kind: "AWSCluster", subjects: awsSubnets.startsOnly(), others: machineNetworks, effect: "its nodes are not let in by the rules for that network"},
	{kind: "AWSCluster", subjects: awsSubnets, others: at("the VPC", "spec.network.vpc.cidrBlock", "spec.network.vpc.secondaryCidrBlocks[].ipv4CidrBlock"), effect: refusedSubnet},
	{kind: "AWSCluster", subjects: awsSubnets, relation: apartFromEachOther, others: another, effect: refusedSubnet},
	{kind: "AWSCluster", subjects: awsMachineSubnets, others: awsIgnitionSources, effect: "machines there cannot fetch their Ignition config"},
	{kind: "AWSCluster", subjects: awsSSHSources, relation: notEveryone, others: another, effect: opensPort, mayBeMeant: true},

	{kind: "AzureCluster", subjects: azureAPIAddress, others: azureControlPlaneSubnet, effect: "the provider refuses the AzureCluster"},
	{kind: "AzureCluster", subjects: azureSubnets, others: at("the virtual network", "spec.networkSpec.vnet.cidrBlocks[]"), effect: refusedSubnet},
	{kind: "AzureCluster", subjects: azureSubnets, relation: apartFromEachOther, others: another, effect: refusedSubnet},
	{kind: "AzureCluster", subjects: azureSources, relation: notEveryone, others: another, effect: opensPort, mayBeMeant: true},

	{kind: "GCPCluster", subjects: gcpSubnets.startsOnly(), others: machineNetworks, effect: "its nodes are not let in by the rules for that network"},
	{kind: "GCPCluster", subjects: gcpSubnets, relation: apartFromEachOther, others: another, effect: refusedSubnet},

	{kind: "OpenStackCluster", subjects: managedVIPs, others: at("the subnet", "spec.managedSubnets[].cidr"), effect: "its port cannot be made"},
	{kind: "OpenStackCluster", subjects: managedVIPs, relation: apartFrom, others: allocationPools, effect: "another port may be given it first", isUsual: true},

	{kind: "Provisioning", subjects: at("the provisioning address", "spec.provisioningIP"), others: provisioningNetwork, effect: "the bare metal operator refuses it"},
}
