package credentials

import (
	"regexp"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// This file lists the Secrets with which the operators log in to each cloud. They follow the CredentialsRequests of the release.

// An operatorSecret is one of those.
type operatorSecret struct {
	namespace, name string
	// capability is empty if every cluster has the operator.
	capability lookup.Capability
	// isNotOnAzureStack is set where Azure Stack Hub lacks the operator.
	isNotOnAzureStack bool
}

func forMachines(name string) operatorSecret {
	return operatorSecret{namespace: "openshift-machine-api", name: name, capability: lookup.MachineAPI}
}

func forCloudController(name string) operatorSecret {
	return operatorSecret{namespace: "openshift-cloud-controller-manager", name: name, capability: lookup.CloudControllerManager}
}

func forStorage(name string) operatorSecret {
	return operatorSecret{namespace: "openshift-cluster-csi-drivers", name: name, capability: lookup.Storage}
}

var (
	forRegistry   = operatorSecret{namespace: "openshift-image-registry", name: "installer-cloud-credentials", capability: lookup.ImageRegistry}
	forIngress    = operatorSecret{namespace: "openshift-ingress-operator", name: "cloud-credentials", capability: lookup.Ingress}
	forNetwork    = operatorSecret{namespace: "openshift-cloud-network-config-controller", name: "cloud-credentials", isNotOnAzureStack: true}
	forAzureFiles = operatorSecret{namespace: "openshift-cluster-csi-drivers", name: "azure-file-credentials", capability: lookup.Storage, isNotOnAzureStack: true}
)

// A cloud says how the operators get their credentials on one platform.
type cloud struct {
	// rootSecret is in kube-system. Unless credentials are manual, the installer writes it, and the operators' Secrets are made from it.
	rootSecret string
	operators  []operatorSecret
	// keySets are the sets of keys with which an operator's Secret can log in.
	keySets [][]string
}

var clouds = map[string]cloud{
	"AWS": {
		rootSecret: "aws-creds",
		operators:  []operatorSecret{forMachines("aws-cloud-credentials"), forRegistry, forIngress, forNetwork, forStorage("ebs-cloud-credentials")},
		keySets:    [][]string{{"aws_access_key_id", "aws_secret_access_key"}, {"credentials"}},
	},
	"Azure": {
		rootSecret: "azure-credentials",
		operators: []operatorSecret{
			forMachines("azure-cloud-credentials"), forCloudController("azure-cloud-credentials"), forRegistry, forIngress, forNetwork,
			forStorage("azure-disk-credentials"), forAzureFiles,
		},
		keySets: [][]string{
			{"azure_client_id", "azure_tenant_id", "azure_subscription_id", "azure_client_secret"},
			{"azure_client_id", "azure_tenant_id", "azure_subscription_id", "azure_federated_token_file"},
		},
	},
	"GCP": {
		rootSecret: "gcp-credentials",
		operators: []operatorSecret{
			forMachines("gcp-cloud-credentials"), forCloudController("gcp-ccm-cloud-credentials"), forRegistry, forIngress, forNetwork,
			forStorage("gcp-pd-cloud-credentials"),
		},
		keySets: [][]string{{"service_account.json"}},
	},
	"IBMCloud": {
		operators: []operatorSecret{
			forMachines("ibmcloud-credentials"), forCloudController("ibm-cloud-credentials"), forRegistry, forIngress, forStorage("ibm-cloud-credentials"),
		},
		keySets: [][]string{{"ibmcloud_api_key"}, {"ibm-credentials.env"}},
	},
	"PowerVS": {
		operators: []operatorSecret{
			forMachines("powervs-credentials"), forCloudController("ibm-cloud-credentials"), forRegistry, forIngress, forStorage("ibm-powervs-cloud-credentials"),
		},
		keySets: [][]string{{"ibmcloud_api_key"}, {"ibm-credentials.env"}},
	},
	"Nutanix": {
		operators: []operatorSecret{forMachines("nutanix-credentials"), forCloudController("nutanix-credentials")},
		keySets:   [][]string{{"credentials"}},
	},
	"OpenStack": {rootSecret: "openstack-credentials"},
	"VSphere":   {rootSecret: "vsphere-creds"},
}

func (s operatorSecret) find(g *cluster.Generation) *manifest.Object {
	return lookup.Named(g, "", "Secret", s.namespace, s.name)
}

func (s operatorSecret) isNeeded(g *cluster.Generation) bool {
	isAzureStack := lookup.Setting(g, "platform.azure.cloudName").Text() == "AzureStackCloud"
	if isAzureStack && s.isNotOnAzureStack {
		return false
	}
	// A user-provisioned install has no machines to manage, but the operator still waits for its Secret.
	return lookup.DisabledBy(g, s.capability) == nil
}

// addedSecrets returns those of the operators' Secrets that the input has.
func addedSecrets(g *cluster.Generation) []*manifest.Object {
	var added []*manifest.Object
	for _, wanted := range clouds[lookup.Platform(g)].operators {
		if object := wanted.find(g); object != nil {
			added = append(added, object)
		}
	}
	return added
}

func isManual(g *cluster.Generation) bool {
	if operator := lookup.Find(g, "operator.openshift.io", "CloudCredential"); operator != nil && operator.Root.Get("spec.credentialsMode").Text() == "Manual" {
		return true
	}
	return lookup.Setting(g, "credentialsMode").Text() == "Manual"
}

var tokenLogin = regexp.MustCompile(`web_identity_token_file|"external_account"`)

// usesTokens reports whether an operator's Secret logs in with its service account's token, which the cloud must then trust.
func usesTokens(object *manifest.Object) bool {
	aws, _ := object.SecretValue("credentials")
	gcp, _ := object.SecretValue("service_account.json")
	_, azure := object.SecretValue("azure_federated_token_file")
	return aws.Matches(tokenLogin) || gcp.Matches(tokenLogin) || !azure.IsEmpty()
}
