package platform

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func baremetal() *Table {
	return &Table{
		Name: "BareMetal", Key: "baremetal", ProviderSpec: "BareMetalMachineProviderSpec",
		note: "Bare metal has only the Machine API layer, and no zones.",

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
