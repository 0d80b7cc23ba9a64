package platform

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// baremetal returns the table of bare metal.
func baremetal() *Table {
	return &Table{
		Name: "BareMetal", Key: "baremetal", ProviderSpec: "BareMetalMachineProviderSpec",
		note: "Bare metal uses only Machine API, and has no zones.",

		Exempt: []Exemption{exemptMAPI("There is no Cluster API machine to compare with", "customDeploy", "hostSelector", "image", "userData")},
		References: []ReferenceField{
			{From: "BareMetalHost", Path: "spec.consumerRef.name", To: "Machine"},
			{From: "BareMetalHost", Path: "spec.userData.name", To: "Secret"},
			secretAt("BareMetalHost", "spec.bmc.credentialsName", "username", "password"),
			secretAt("BareMetalHost", "spec.preprovisioningNetworkDataName", "nmstate"),
		},
		Random: []RandomField{
			{Kind: manifest.KindInstallConfig, Path: "externalMACAddress"},
			{Kind: manifest.KindInstallConfig, Path: "provisioningMACAddress"},
		},

		Essential: Paths{MAPI: []string{"userData"}},
	}
}
