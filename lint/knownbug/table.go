package knownbug

import (
	"slices"
	"sync"
)

// All returns the table. It is built on first use, to keep it out of start-up.
//
// To add a row, run the matrix and hunt with each installer in [tested], and list the releases that show it. Then update the manual.
var All = sync.OnceValue(func() []*Bug {
	return slices.Concat(sharedBugs(), awsAndGCPBugs(), azureBugs(), ibmBugs(), onPremisesBugs())
})

// tested has the installer commit on which each release's rows were confirmed.
var tested = []struct{ release, commit string }{
	{release: "4.16", commit: "be146164f7"},
	{release: "4.18", commit: "51e11f8401"},
	{release: "4.20", commit: "5f4e6cdd11"},
	{release: "4.21", commit: "1957abe09b"},
	{release: "5.0", commit: "5f2b0d3dc3"},
}

// sharedBugs returns the bugs on several platforms.
func sharedBugs() []*Bug {
	return []*Bug{
		{
			ID:         "network-without-cidr",
			Affected:   "4.16 4.18 4.20 4.21 5.0",
			Source:     "validate/validate.go",
			Summary:    "A clusterNetwork entry with no cidr is accepted, and written as <nil>.",
			Workaround: "Give every entry a cidr.",
			showsAt:    setting("networking.clusterNetwork[]").lacking("cidr"),
			symptoms:   []symptom{{"schema-violation", `cidr is a placeholder, "<nil>"`}},
		},
		{
			ID:            "fencing-credentials-kept",
			Platforms:     []string{"baremetal", "none"},
			Affected:      "4.20 4.21 5.0",
			Unaffected:    "4.16 4.18",
			Source:        "asset/manifests/operators.go",
			Summary:       "The fencing credentials stay in the copy of the install-config in the ConfigMap cluster-config-v1.",
			Workaround:    "Blank them in manifests/cluster-config.yaml.",
			isTriggeredBy: has("controlPlane.fencing"),
			showsAt:       setting("controlPlane.fencing").given(),
			symptoms:      []symptom{{"credential-exposed", ".fencing"}},
		},
		{
			ID:         "disk-setup-panic",
			Platforms:  []string{"azure", "vsphere"},
			Affected:   "4.20 4.21 5.0",
			Unaffected: "4.16 4.18",
			Source:     "asset/machines/worker.go",
			Summary:    "The installer panics if a pool has a diskSetup and no platform section, or on Azure if a compute pool has a swap disk.",
			Workaround: "Put the data disks in the pool's own platform section, and set up swap with a MachineConfig.",
			symptoms:   []symptom{{"installer-crash", "diskSetup"}},
		},
	}
}
