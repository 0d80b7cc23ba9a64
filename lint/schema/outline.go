package schema

import (
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/release"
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

const deviceHints = `deviceName hctl model vendor serialNumber minSizeGigabytes# wwn wwnWithExtension wwnVendorExtension rotational?`

// outlines are hand-written schemas for the kinds that no pinned module describes.
// Keys are separated by spaces. Each is text, unless it ends in:
//
//	#      an integer          =a|b    one of these values
//	?      a boolean           {...}   a map with these keys; {} holds text under keys of the user's choosing
//	*      anything            []      a list, of whatever follows
var outlines = map[groupKind]string{
	{group: infraGroup, kind: "AzureMachine"}:         azureMachine,
	{group: infraGroup, kind: "AzureMachineTemplate"}: `spec{template{metadata* ` + azureMachine + `}}`,
	{group: providerGroup, kind: "IBMCloudMachineProviderSpec"}: `userDataSecret{name namespace}
		credentialsSecret{name namespace} region zone profile image vpc resourceGroup networkResourceGroup dedicatedHost tags* bootVolume{encryptionKey}
		primaryNetworkInterface{subnet securityGroups[]}`,
	{group: providerGroup, kind: "BareMetalMachineProviderSpec"}: `image{url checksum} customDeploy{method} userData{name namespace}
		hostSelector{matchLabels{} matchExpressions*}`,
	{group: "metal3.io", kind: "BareMetalHost"}: `status* spec{online? externallyProvisioned? architecture bootMACAddress description
		bootMode=UEFI|UEFISecureBoot|legacy automatedCleaningMode=metadata|disabled hardwareProfile preprovisioningNetworkDataName
		bmc{address credentialsName disableCertificateVerification?} consumerRef* customDeploy{method} image* taints*
		userData{name namespace} networkData{name namespace} metaData{name namespace}
		firmware{simultaneousMultithreadingEnabled? sriovEnabled? virtualizationEnabled?} rootDeviceHints{` + deviceHints + `}
		raid{softwareRAIDVolumes[]{level=0|1|1+0 sizeGibibytes# physicalDisks[]{` + deviceHints + `}}
		hardwareRAIDVolumes[]{level=0|1|2|5|6|1+0|5+0|6+0 name controller sizeGibibytes# numberOfPhysicalDisks# rotational? physicalDisks[]}}}`,
	storageClass: `provisioner parameters{} reclaimPolicy=Delete|Retain volumeBindingMode=Immediate|WaitForFirstConsumer
		allowVolumeExpansion? mountOptions[] allowedTopologies[]{matchLabelExpressions[]{key values[]}}`,
	performanceProfile: `spec{cpu{reserved isolated offlined shared ovsDpdk balanceIsolated?} additionalKernelArgs[] kernelPageSize
		hugepages{defaultHugepagesSize pages[]{size count# node#}} hardwareTuning{isolatedCpuFreq# reservedCpuFreq#}
		machineConfigLabel{} machineConfigPoolSelector{} nodeSelector{} realTimeKernel{enabled?} globallyDisableIrqLoadBalancing?
		net{userLevelNetworking? devices[]{interfaceName vendorID deviceID}}
		numa{topologyPolicy=none|best-effort|restricted|single-numa-node}
		workloadHints{highPowerConsumption? mixedCpus? perPodPowerManagement? realTime?}}`,
}

// The outlined kinds that have no namespace.
var (
	storageClass       = groupKind{group: "storage.k8s.io", kind: "StorageClass"}
	performanceProfile = groupKind{group: "performance.openshift.io", kind: "PerformanceProfile"}
)

// outlinedKinds returns a kind for each outline, which is parsed when it is first needed.
func outlinedKinds() map[groupKind]*kind {
	kinds := map[groupKind]*kind{}
	for key, outline := range outlines {
		h := &history{}
		h.add(release.All, func() *structural.Structural { return parseOutline(outline) })
		namespaced := key != storageClass && key != performanceProfile
		kinds[key] = &kind{namespaced: namespaced, origin: outlined, versions: map[string]*history{fragmentVersion: h}}
	}
	return kinds
}

func parseOutline(outline string) *structural.Structural {
	spaced := strings.NewReplacer("{", " { ", "}", " } ").Replace("apiVersion kind metadata* " + outline)
	parser := outlineParser{words: strings.Fields(spaced)}
	return new(parser.parseMap())
}

// An outlineParser reads the words of an outline, in which each brace is a word.
type outlineParser struct {
	words []string
}

// accept moves over the next word if it is the given one, and reports whether it was.
func (p *outlineParser) accept(word string) bool {
	if len(p.words) == 0 || p.words[0] != word {
		return false
	}
	p.words = p.words[1:]
	return true
}

// parseMap reads keys up to and including a closing brace, or to the end.
func (p *outlineParser) parseMap() structural.Structural {
	schema := ofType(mapType)
	schema.Properties = map[string]structural.Structural{}
	for len(p.words) > 0 {
		if p.accept("}") {
			break
		}
		key, field := p.parseField()
		schema.Properties[key] = field
	}
	if len(schema.Properties) == 0 {
		schema.AdditionalProperties = &structural.StructuralOrBool{Bool: true, Structural: new(ofType(textType))}
	}
	return schema
}

// parseField reads one key, and the map that follows it if there is one.
func (p *outlineParser) parseField() (key string, schema structural.Structural) {
	word, choices, isEnum := strings.Cut(p.words[0], "=")
	p.words = p.words[1:]
	switch {
	case p.accept("{"):
		schema = p.parseMap()
	case isEnum:
		schema = enumOf(strings.Split(choices, "|"))
	case strings.HasSuffix(word, "#"):
		schema = ofType(integerType)
	case strings.HasSuffix(word, "?"):
		schema = ofType(booleanType)
	case strings.HasSuffix(word, "*"):
		schema.XPreserveUnknownFields = true
	default:
		schema = ofType(textType)
	}
	if strings.Contains(word, "[]") {
		schema = listOf(schema)
	}
	return strings.TrimRight(word, "[]#?*"), schema
}

func enumOf(choices []string) structural.Structural {
	schema := ofType(textType)
	schema.ValueValidation = &structural.ValueValidation{}
	for _, choice := range choices {
		schema.ValueValidation.Enum = append(schema.ValueValidation.Enum, structural.JSON{Object: choice})
	}
	return schema
}
