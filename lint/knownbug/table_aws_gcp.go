package knownbug

// awsAndGCPBugs returns the bugs on AWS and GCP.
func awsAndGCPBugs() []*Bug {
	return []*Bug{
		{
			ID:         "aws-master-zones",
			Platforms:  []string{"aws"},
			Affected:   "4.16 4.20 4.21",
			Unaffected: "5.0",
			Source:     "asset/machines/clusterapi.go",
			Summary: "Cluster API and Machine API each take the masters' zones in a random order (OCPBUGS-69923). This was fixed during the " +
				"development of 4.21, and in a patch release of 4.18.",
			Workaround:    "List the control plane's zones in the install-config.",
			isTriggeredBy: poolLacks("master", "zones"),
			symptoms:      []symptom{{"zone-mismatch", ""}, {"unstable-control-plane", "placement"}, {"setting-not-applied", "setting zones to"}},
		},
		{
			ID:            "aws-worker-zones",
			Platforms:     []string{"aws"},
			Affected:      "4.16 4.18 4.20 4.21 5.0",
			Source:        "asset/machines/worker.go",
			Summary:       "The workers' zones are taken in a random order.",
			Workaround:    "List the compute pool's zones in the install-config.",
			isTriggeredBy: poolLacks("worker", "zones"),
			symptoms:      []symptom{{"unstable-workers", "placement"}},
		},
		{
			ID:            "aws-node-port-networks",
			Platforms:     []string{"aws"},
			Affected:      "4.18 4.20 4.21",
			Unaffected:    "4.16 5.0",
			Source:        "asset/manifests/aws/cluster.go",
			Summary:       "Node ports are opened only to the first machine network.",
			Workaround:    "Add the other networks to nodePortIngressRuleCidrBlocks in the AWSCluster.",
			isTriggeredBy: has("networking.machineNetwork[1].cidr"),
			symptoms:      []symptom{{"config-not-applied", "nodePortIngressRuleCidrBlocks"}},
		},
		{
			ID:            "gcp-secure-boot",
			Platforms:     []string{"gcp"},
			Affected:      "4.18 4.20 4.21 5.0",
			Unaffected:    "4.16",
			Source:        "asset/machines/gcp/gcpmachines.go",
			Summary:       "Any secureBoot, even Disabled, turns it on in Cluster API.",
			Workaround:    "Leave secureBoot out to disable it.",
			isTriggeredBy: disablesSecureBoot,
			symptoms:      []symptom{{"field-mismatch", "secureBoot"}, {"setting-not-applied", "secureBoot"}},
		},
		{
			ID:            "gcp-key-project",
			Platforms:     []string{"gcp"},
			Affected:      "4.16 4.18",
			Unaffected:    "4.20 4.21 5.0",
			Source:        "asset/manifests/clustercsidriver.go",
			Summary:       "A kmsKey with no projectID gives a ClusterCSIDriver that the API server rejects.",
			Workaround:    "Set the key's projectID.",
			isTriggeredBy: has("platform.gcp.defaultMachinePlatform.osDisk.encryptionKey"),
			symptoms:      []symptom{{"schema-violation", "kmsKey.projectID"}},
		},
		{
			ID:         "gcp-key-panic",
			Platforms:  []string{"gcp"},
			Affected:   "4.16 4.18 4.20 4.21 5.0",
			Source:     "asset/machines/gcp/machines.go",
			Summary:    "The installer panics if osDisk.encryptionKey has no kmsKey.",
			Workaround: "Add the kmsKey.",
			symptoms:   []symptom{{"installer-crash", "machines/gcp.provider"}},
		},
		{
			ID:         "gcp-key-name",
			Platforms:  []string{"gcp"},
			Affected:   "4.18 4.20 4.21 5.0",
			Source:     "asset/machines/gcp/gcpmachines.go",
			Summary:    "A kmsKey with no name is accepted, so the key's id has an empty segment.",
			Workaround: "Give its name, keyRing and location.",
			symptoms:   []symptom{{"setting-not-applied", "osDisk.encryptionKey.kmsKey"}},
		},
		{
			ID:         "gcp-preview-cluster-api",
			Platforms:  []string{"gcp"},
			Affected:   "4.16",
			Unaffected: "4.18 4.20 4.21 5.0",
			Source:     "asset/machines/gcp/gcpmachines.go",
			Summary: "With a tech preview feature set, Cluster API creates the masters with IP forwarding and with a network tag that their " +
				"Machines lack, so the firewall rules miss a replacement.",
			Workaround: "Use the default feature set, or add the tag INFRA_ID-control-plane to the master Machines and the " +
				"ControlPlaneMachineSet.",
			isTriggeredBy: has("featureSet"),
			symptoms:      []symptom{{"field-mismatch", ".spec.ipForwarding"}, {"field-mismatch", ".spec.additionalNetworkTags"}},
		},
	}
}
