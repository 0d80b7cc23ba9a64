package schema

import (
	"strings"
	"sync"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
)

const azureDisk = `diskSizeGB# cachingType=None|ReadOnly|ReadWrite managedDisk{storageAccountType diskEncryptionSet{id}
	securityProfile{diskEncryptionSet{id} securityEncryptionType=VMGuestStateOnly|DiskWithVMGuestState}} `

const azureMachine = `spec{providerID vmSize failureDomain sshPublicKey additionalTags{} additionalCapabilities{ultraSSDEnabled?}
	image{id marketplace{publisher offer sku version thirdPartyImage?}
	sharedGallery{subscriptionID resourceGroup gallery name version publisher offer sku}
	computeGallery{subscriptionID resourceGroup gallery name version plan{publisher offer sku}}}
	identity=None|SystemAssigned|UserAssigned userAssignedIdentities[]{providerID} systemAssignedIdentityRole* roleAssignmentName
	osDisk{osType diffDiskSettings{option=Local placement} ` + azureDisk + `} dataDisks[]{nameSuffix lun# ` + azureDisk + `}
	allocatePublicIP? enableIPForwarding? acceleratedNetworking? subnetName dnsServers[]
	networkInterfaces[]{subnetName privateIPConfigs# acceleratedNetworking?}
	diagnostics{boot{storageAccountType=Managed|UserManaged|Disabled userManaged{storageAccountURI}}}
	securityProfile{encryptionAtHost? securityType=TrustedLaunch|ConfidentialVM uefiSettings{secureBootEnabled? vTpmEnabled?}}
	spotVMOptions{maxPrice* evictionPolicy} disableExtensionOperations? disableVMBootstrapExtension? vmExtensions* capacityReservationGroupID} `

// outlined are the machine kinds whose schemas no pinned module holds. Keys are separated by
// spaces. Each is text, unless it ends in:
//
//	#      an integer          =a|b    one of these values
//	?      a boolean           {...}   a map with these keys; {} holds text under keys of the user's choosing
//	*      anything            []      a list, of whatever follows
var outlined = map[groupKind]string{
	{infraGroup, "AzureMachine"}:         azureMachine,
	{infraGroup, "AzureMachineTemplate"}: `spec{template{metadata* ` + azureMachine + `}}`,
	{providerGroup, "IBMCloudMachineProviderSpec"}: `userDataSecret{name namespace} credentialsSecret{name namespace}
		region zone profile image vpc resourceGroup networkResourceGroup dedicatedHost tags* bootVolume{encryptionKey}
		primaryNetworkInterface{subnet securityGroups[]}`,
	{providerGroup, "BareMetalMachineProviderSpec"}: `image{url checksum} customDeploy{method} userData{name namespace}
		hostSelector{matchLabels{} matchExpressions*}`,
}

const infraGroup = "infrastructure.cluster.x-k8s.io"

func outlines() map[groupKind]*kind {
	kinds := map[groupKind]*kind{}
	for key, notation := range outlined {
		parse := sync.OnceValue(func() *version {
			spaced := strings.NewReplacer("{", " { ", "}", " } ").Replace("apiVersion kind metadata* " + notation)
			parsed, _ := parseOutline(strings.Fields(spaced))
			return newVersion(&parsed)
		})
		kinds[key] = &kind{namespaced: true, isOutline: true, versions: map[string]func() *version{onlyVersion: parse}}
	}
	return kinds
}

func ofType(name string) structural.Structural {
	return structural.Structural{Generic: structural.Generic{Type: name}}
}

func listOf(item structural.Structural) structural.Structural {
	list := ofType(listType)
	list.Items = &item
	return list
}

func parseOutline(words []string) (parsed structural.Structural, rest []string) {
	parsed = ofType(mapType)
	parsed.Properties = map[string]structural.Structural{}
	for len(words) > 0 && words[0] != "}" {
		word, choices, isEnumerated := strings.Cut(words[0], "=")
		field := outlineField(word)
		words = words[1:]
		if isEnumerated {
			field.ValueValidation = &structural.ValueValidation{}
			for choice := range strings.SplitSeq(choices, "|") {
				field.ValueValidation.Enum = append(field.ValueValidation.Enum, structural.JSON{Object: choice})
			}
		}
		if len(words) > 0 && words[0] == "{" {
			field, words = parseOutline(words[1:])
			words = words[1:]
		}
		if strings.Contains(word, "[]") {
			field = listOf(field)
		}
		parsed.Properties[strings.TrimRight(word, "[]#?*")] = field
	}
	if len(parsed.Properties) == 0 {
		parsed.AdditionalProperties = &structural.StructuralOrBool{Bool: true, Structural: new(ofType(textType))}
	}
	return parsed, words
}

func outlineField(word string) structural.Structural {
	switch word[len(word)-1] {
	case '#':
		return ofType(integerType)
	case '?':
		return ofType(booleanType)
	case '*':
		return structural.Structural{Extensions: structural.Extensions{XPreserveUnknownFields: true}}
	}
	return ofType(textType)
}
