package platform

import (
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// This file has the functions that Azure's table refers to.

func locateOnAzure(m *View) Placement {
	p := m.statedPlacement()
	if m.IsCAPI && !p.Subnet.IsGiven() && len(m.InfraClusters) == 0 {
		p.Subnet.Unknown = "an AzureMachine names no subnet, and there is no AzureCluster in the input"
	}
	if m.OwnerSpec == nil {
		return p
	}
	if override := manifest.ValueOf(m.OwnerSpec.Key("failureDomain")); override.IsSet() {
		p.Zone = override
		p.StatedZone = override
	}
	return p
}

// azureSubnetByRole returns the subnet of an AzureMachine that names none, as older installers write it. The provider then takes
// the cluster's only subnet with the machine's role. See SetSubnetName in azure/scope/machine.go of cluster-api-provider-azure.
func azureSubnetByRole(m *View) string {
	if len(m.InfraClusters) == 0 {
		return ""
	}
	role := "node"
	// The bootstrap machine has this label too.
	if m.IsMaster || m.Spec.Parent().Get("metadata.labels").Has("cluster.x-k8s.io/control-plane") {
		role = "control-plane"
	}
	var names []string
	for _, subnet := range m.InfraClusters[0].Get("spec.networkSpec.subnets").Items() {
		if subnet.Key("role").Text() == role {
			names = append(names, subnet.Key("name").Text())
		}
	}
	if len(names) != 1 {
		return ""
	}
	return names[0]
}

// azureResource reads a source's values as resource ids, and writes them with their subscription.
func azureResource(s Source) Source {
	return s.then(normalizeResourceID).undoneBy(withSubscription)
}

// normalizeResourceID puts an id in lower case, and drops what is optional, such as the cluster's own subscription.
func normalizeResourceID(m *View, id string) string {
	id = strings.TrimPrefix(strings.ToLower(id), "azure://")
	id = strings.TrimSuffix(id, "/versions/latest")
	id = strings.Replace(id, "/subscriptions//resourcegroups//providers/microsoft.compute/galleries/", "/communitygalleries/", 1)
	rest, found := strings.CutPrefix(id, "/subscriptions/")
	subscription, rest, _ := strings.Cut(rest, "/")
	if !found || isOtherSubscription(m.Environment, subscription) {
		return id
	}
	return "/" + rest
}

func isOtherSubscription(e *Environment, subscription string) bool {
	if subscription == "" || len(e.InfraClusters) == 0 {
		return false
	}
	return !strings.EqualFold(subscription, e.InfraClusters[0].Get("spec.subscriptionID").Text())
}

func withSubscription(m *View, id newValue) string {
	if len(m.InfraClusters) == 0 || !strings.HasPrefix(strings.ToLower(id.text), "/resourcegroups/") {
		return id.text
	}
	return "/subscriptions/" + m.InfraClusters[0].Get("spec.subscriptionID").Text() + id.text
}

// azureUEFI reads one UEFI setting, which Machine API and the install-config keep under the machine's security type.
func azureUEFI(settings, key string) Source {
	isTrustedLaunch := func(m *View, _ string) bool { return m.field(settings+"securityType").Text() != "ConfidentialVM" }
	trusted := at(settings + "trustedLaunch.uefiSettings." + key).writeIf(isTrustedLaunch)
	return trusted.orElse(at(settings + "confidentialVM.uefiSettings." + key)).enabledAsBool()
}

func isInstallersCaching(_ *View, capi, mapi Reading) bool {
	return capi.String() == "ReadWrite" && mapi.Omitted
}

func bothAreOmitted(_ *View, capi, mapi Reading) bool { return capi.Omitted && mapi.Omitted }

func userAssigned(*View, string) string { return "UserAssigned" }

// azureIdentity returns the id of a managed identity that may be given by its bare name.
func azureIdentity(m *View, name string) string {
	if strings.Contains(name, "/") {
		return name
	}
	group := m.Spec.Key("resourceGroup").Text()
	return "/resourceGroups/" + group + "/providers/Microsoft.ManagedIdentity/userAssignedIdentities/" + name
}

// clustersGroup returns the AzureCluster's resource group in lower case, or "".
func clustersGroup(m *View) string {
	if len(m.InfraClusters) == 0 {
		return ""
	}
	return strings.ToLower(m.InfraClusters[0].Get("spec.resourceGroup").Text())
}

// lowestFreeLUN returns the LUN of the data disk that is being read. The provider numbers those that have none in order.
func lowestFreeLUN(m *View) string {
	disks := m.Spec.Key("dataDisks").Items()
	taken := map[int]bool{}
	for _, disk := range disks {
		if lun, isSet := disk.Key("lun").Int(); isSet {
			taken[lun] = true
		}
	}
	lun := -1
	for _, disk := range disks[:slices.Index(disks, m.item)+1] {
		if disk.Key("lun").IsSet() {
			continue
		}
		lun++
		for taken[lun] {
			lun++
		}
	}
	return strconv.Itoa(lun)
}

func isAzureStack(m, _ *View) bool {
	return m.Config.Key("cloudName").Text() == "AzureStackCloud" ||
		m.Infrastructure.Get("status.platformStatus.azure.cloudName").Text() == "AzureStackCloud"
}

func needsClientSecret(identity *manifest.Node) bool {
	switch identity.Get("spec.type").Text() {
	case "ServicePrincipal":
		return true
	case "ServicePrincipalCertificate":
		return identity.Get("spec.certPath").IsEmpty()
	default:
		return false
	}
}

// azureInstallerImages returns the images that a worker can have from the installer, going by the masters'. Where those boot from the
// marketplace, it is blank: from 4.21, no gallery is made then, unless the workers' pool has a security type.
func azureInstallerImages(m *View) []string {
	if m.IsMaster || m.MastersSpec == nil {
		return nil
	}
	mastersImage := m.MastersSpec.Get("image.resourceID")
	hasSecurityType := m.PoolSetting != nil && !m.PoolSetting("settings.securityType").IsEmpty()
	alwaysHasGallery := m.Target.MayBeIn(release.Before("4.21"))
	if mastersImage.IsEmpty() && (hasSecurityType || alwaysHasGallery) {
		return nil
	}
	if mastersImage.IsEmpty() {
		return []string{""}
	}
	// The gallery has an image for each Hyper-V generation, and an instance type may support only one.
	firstGeneration := strings.Replace(mastersImage.Text(), m.InfraID+"-gen2", m.InfraID, 1)
	secondGeneration := strings.Replace(firstGeneration, "/images/"+m.InfraID, "/images/"+m.InfraID+"-gen2", 1)
	return []string{firstGeneration, secondGeneration}
}

// azureDerivedNames returns masks for the gallery and the storage account, whose names may contain no dashes.
func azureDerivedNames(infraID string) []Mask {
	const longestPrefix = 22
	account := strings.ReplaceAll(infraID, "-", "")
	return []Mask{
		{Text: "gallery_" + strings.ReplaceAll(infraID, "-", "_"), With: "gallery_" + InfraIDMark},
		{Text: account[:min(len(account), longestPrefix)] + "sa", With: InfraIDMark + "sa"},
	}
}
