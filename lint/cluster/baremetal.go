package cluster

import "github.com/manifestlint/manifestlint/lint/manifest"

func baremetal() *platform {
	return &platform{
		name: "BareMetal", key: "baremetal", providerSpec: "BareMetalMachineProviderSpec",
		note: "Bare metal has only the Machine API layer, and no zones.",

		references: []reference{
			{"BareMetalHost", "spec.consumerRef.name", kindMachine},
			{"BareMetalHost", "spec.bmc.credentialsName", "Secret"},
		},
		random: []randomField{
			{kind: manifest.KindInstallConfig, path: "externalMACAddress"},
			{kind: manifest.KindInstallConfig, path: "provisioningMACAddress"},
		},

		essential: paths{mapi: []string{"userData"}},
		mapiShape: baremetalMAPIShape,
	}
}

var baremetalMAPIShape = shapeOf(`apiVersion kind metadata* image{url checksum} customDeploy{method} userData{name namespace}
	hostSelector{matchLabels{} matchExpressions*}`)
