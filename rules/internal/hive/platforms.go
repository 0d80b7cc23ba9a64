package hive

// platformNeeds is what Hive's webhook requires of a pool on one platform. Paths start at the platform's key.
type platformNeeds struct {
	key string
	// required fields must not be empty, positive ones must be above zero, and those that are notNegative may be omitted.
	required, positive, notNegative []string
	// keepsOneMachine is set where autoscaling may not go down to zero.
	keepsOneMachine bool
}

var platforms = []platformNeeds{
	{
		key:         "aws",
		required:    []string{"type", "rootVolume.size", "rootVolume.type"},
		notNegative: []string{"rootVolume.size", "rootVolume.iops"},
	},
	{key: "azure", required: []string{"type"}, positive: []string{"osDisk.diskSizeGB"}},
	{key: "gcp", required: []string{"type"}},
	{key: "ibmcloud", keepsOneMachine: true},
	{key: "nutanix", positive: []string{"cpus", "coresPerSocket", "memoryMiB"}, keepsOneMachine: true},
	{key: "openstack", required: []string{"flavor"}},
	{key: "ovirt", keepsOneMachine: true}, // only older releases of Hive have it
	{key: "vsphere", positive: []string{"cpus", "coresPerSocket", "memoryMB", "osDisk.diskSizeGB"}},
}

func platformKeys() []string {
	keys := make([]string, len(platforms))
	for i, p := range platforms {
		keys[i] = p.key
	}
	return keys
}
