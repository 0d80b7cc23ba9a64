package provider

import (
	"fmt"
	"regexp"
	"sync"

	"github.com/manifestlint/manifestlint/lint"
)

// An idForm says what the id of a cloud resource looks like. No webhook checks that, so a wrong one fails only when the machine is created.
type idForm struct {
	// paths are in a machine's spec, of either API.
	paths []string
	// pattern is compiled on first use, to keep it out of start-up.
	pattern func() *regexp.Regexp
	// example shows the form in a message.
	example string
}

func idAt(pattern, example string, paths ...string) idForm {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?i)^(?:" + pattern + ")$") })
	return idForm{paths: paths, pattern: compiled, example: example}
}

// azureID returns the form of the id of one type of Azure resource.
func azureID(resourceType string, paths ...string) idForm {
	return idAt(`(?:azure://)?/?subscriptions/[^/]+/resourceGroups/[^/]+/providers/`+resourceType+`/[^/]+`,
		"/subscriptions/ID/resourceGroups/GROUP/providers/"+resourceType+"/NAME", paths...)
}

const uuid = `[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`

// idForms are by platform.
var idForms = map[string][]idForm{
	"AWS": {
		idAt(`ami-\w+`, "ami-ID", "ami.id"),
		idAt(`sg-\w+`, "sg-ID", "securityGroups[].id", "additionalSecurityGroups[].id"),
		idAt(`subnet-\w+`, "subnet-ID", "subnet.id"),
		idAt(`[\w+=,.@-]+`, "NAME, without arn: or a path", "iamInstanceProfile.id"),
		idAt(`arn:[\w-]+:kms:[\w-]+:\d+:(?:key|alias)/.+`, "arn:aws:kms:REGION:ACCOUNT:key/ID", "blockDevices[].ebs.kmsKey.arn"),
	},
	"Azure": {
		azureID("Microsoft.Compute/diskEncryptionSets",
			"osDisk.managedDisk.diskEncryptionSet.id", "osDisk.managedDisk.securityProfile.diskEncryptionSet.id",
			"dataDisks[].managedDisk.diskEncryptionSet.id", "dataDisks[].managedDisk.securityProfile.diskEncryptionSet.id"),
		azureID("Microsoft.ManagedIdentity/userAssignedIdentities", "userAssignedIdentities[].providerID"),
		// Machine API puts the subscription in front of an id that starts with the resource group.
		idAt(`(?:/subscriptions/[^/]*)?/resourceGroups/[^/]*/providers/Microsoft.Compute/(?:images|galleries)(?:/[^/]+)+|/(?:community|shared)Galleries/.+`,
			"/resourceGroups/GROUP/providers/Microsoft.Compute/galleries/GALLERY/images/NAME", "image.resourceID", "image.id"),
		idAt(`https://[^/.]+\.[^/]+/?`, "https://ACCOUNT.blob.core.windows.net", "diagnostics.boot.userManaged.storageAccountURI", "diagnostics.boot.customerManaged.storageAccountURI"),
	},
	"GCP": {
		idAt(`[^/]+|(?:.*/)?global/images/(?:family/)?[^/]+`, "projects/PROJECT/global/images/NAME", "image", "disks[].image"),
		idAt(`projects/[^/]+/locations/[^/]+/keyRings/[^/]+/cryptoKeys/[^/]+`, "projects/PROJECT/locations/LOCATION/keyRings/RING/cryptoKeys/KEY",
			"rootDiskEncryptionKey.managedKey.kmsKeyName"),
		idAt(`default|[^@]+@[^@.]+\..+`, "NAME@PROJECT.iam.gserviceaccount.com", "serviceAccounts[].email", "serviceAccounts.email"),
	},
	"IBMCloud": {idAt(`crn:v1:.+:key:.+`, "crn:v1:...:key:ID", "bootVolume.encryptionKey", "bootVolume.encryptionKeyCRN")},
	"Nutanix":  {idAt(uuid, "a UUID", "cluster.uuid", "image.uuid", "project.uuid", "subnets[].uuid", "subnet[].uuid")},
}

func checkResourceIDs(m machine) {
	for _, form := range idForms[m.Cluster.Platform] {
		for _, path := range form.paths {
			for _, id := range m.Spec.All(path) {
				if id.IsScalar() && isGiven(id) && !form.pattern().MatchString(id.Text()) {
					m.report(lint.Warning, id, fmt.Sprintf("%s is %q, but should have the form %s", m.PathInSpec(id), id.Text(), form.example))
				}
			}
		}
	}
}
