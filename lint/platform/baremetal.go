package platform

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// baremetal returns the table of bare metal.
func baremetal() *Table {
	return &Table{
		Name: "BareMetal", Key: "baremetal", ProviderSpec: "BareMetalMachineProviderSpec",
		note: "Bare metal has only the Machine API layer, and no zones.",

		Exempt: []Exemption{exemptMAPI("there is no other layer", "customDeploy", "hostSelector", "image", "userData")},
		References: []ReferenceField{
			{From: "BareMetalHost", Path: "spec.consumerRef.name", To: "Machine"},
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
