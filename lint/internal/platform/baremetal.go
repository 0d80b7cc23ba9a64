package platform

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func baremetal() *Table {
	return &Table{
		Name: "BareMetal", Key: "baremetal", ProviderSpec: "BareMetalMachineProviderSpec",
		note: "Bare metal has only the Machine API layer, and no zones.",

		Exempt: []Exemption{mapiOnly("there is no other layer", "customDeploy", "hostSelector", "image", "userData")},
		References: []Reference{
			{"BareMetalHost", "spec.consumerRef.name", "Machine"},
			{"BareMetalHost", "spec.bmc.credentialsName", "Secret"},
		},
		Random: []RandomField{
			{Kind: manifest.KindInstallConfig, Path: "externalMACAddress"},
			{Kind: manifest.KindInstallConfig, Path: "provisioningMACAddress"},
		},

		Essential: Paths{MAPI: []string{"userData"}},
	}
}
