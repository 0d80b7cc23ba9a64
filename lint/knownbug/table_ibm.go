package knownbug

// ibmBugs returns the bugs on IBM Cloud and PowerVS.
func ibmBugs() []*Bug {
	return []*Bug{
		{
			ID:            "ibmcloud-master-zones",
			Platforms:     []string{"ibmcloud"},
			Affected:      "4.16 4.18 4.20 4.21 5.0",
			Source:        "asset/machines/master.go",
			Summary:       "The zones are used in the order in which IBM Cloud lists them, which matters only if that varies between calls.",
			Workaround:    "List the control plane's zones in the install-config.",
			isTriggeredBy: poolLacks("master", "zones"),
			symptoms:      []symptom{{"zone-mismatch", ""}, {"unstable-control-plane", "placement"}},
		},
		{
			ID:            "powervs-system-type",
			Platforms:     []string{"powervs"},
			Affected:      "5.0",
			Source:        "asset/machines/worker.go",
			Summary:       "In a zone with no s922, each API takes whichever system type the cloud lists first.",
			Workaround:    "Set sysType.",
			isTriggeredBy: poolLacks("master", "sysType"),
			symptoms:      []symptom{{"field-mismatch", "systemType"}, {"unstable-control-plane", "systemType"}, {"unstable-workers", "systemType"}},
		},
		{
			ID:            "powervs-custom-image",
			Platforms:     []string{"powervs"},
			Affected:      "4.18 4.20 4.21 5.0",
			Unaffected:    "4.16",
			Source:        "asset/machines/powervs/machines.go",
			Summary:       "clusterOSImage reaches only Machine API.",
			Workaround:    "There is no known workaround.",
			isTriggeredBy: has("platform.powervs.clusterOSImage"),
			showsAt:       setting("platform.powervs.clusterOSImage").given(),
			symptoms:      []symptom{{"field-mismatch", "clusterOSImage"}},
		},
		{
			ID:         "powervs-image-panic",
			Platforms:  []string{"powervs"},
			Affected:   "4.18 4.20 4.21 5.0",
			Unaffected: "4.16",
			Source:     "asset/manifests/clusterapi/cluster.go",
			Summary:    "The installer panics if clusterOSImage has no slash.",
			Workaround: "Write it as BUCKET/OBJECT.",
			symptoms:   []symptom{{"installer-crash", "clusterOSImage"}},
		},
		{
			ID:         "powervs-default-smt-level",
			Platforms:  []string{"powervs"},
			Affected:   "4.16 4.18 4.20 4.21 5.0",
			Source:     "asset/machines/worker.go",
			Summary:    "The smtLevel of defaultMachinePlatform does not reach the workers.",
			Workaround: "Set it in each pool.",
			showsAt:    setting("platform.powervs.defaultMachinePlatform.smtLevel").given().provided(lacksWorkerSMTLevel),
			symptoms:   []symptom{{"setting-not-applied", "smtLevel"}},
		},
		{
			ID:         "powervs-volume-ids",
			Platforms:  []string{"powervs"},
			Affected:   "4.16 4.18 4.20 4.21 5.0",
			Source:     "types/powervs/machinepools.go",
			Summary:    "Nothing reads volumeIDs.",
			Workaround: "Attach the volumes after the install.",
			showsAt:    inEveryPool("volumeIDs").given(),
			symptoms:   []symptom{{"setting-not-applied", "volumeIDs"}},
		},
	}
}
