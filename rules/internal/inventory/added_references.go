package inventory

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// This file has the references of the objects that users add. What they name can also be created after the install,
// so a finding is a warning.

const (
	configNamespace = "openshift-config"
	providers       = "spec.identityProviders[]."
)

// addedReferences follows the field comments in openshift/api, which say where each object must be and which keys it must have.
var addedReferences = slices.Concat(
	inConfig("APIServer", "Secret", "tls.crt tls.key", "spec.servingCerts.namedCertificates[].servingCertificate"),
	inConfig("APIServer", "ConfigMap", "ca-bundle.crt", "spec.clientCA"),
	inConfig("Authentication", "ConfigMap", "ca-bundle.crt", "spec.oidcProviders[].issuer.issuerCertificateAuthority"),
	inConfig("Authentication", "Secret", "clientSecret", "spec.oidcProviders[].oidcClients[].clientSecret"),
	inConfig("Build", "ConfigMap", "", "spec.additionalTrustedCA"),
	inConfig("Console", "ConfigMap", "", "spec.customization.customLogoFile", "spec.customization.logos[].themes[].source.configMap"),
	inConfig("Image", "ConfigMap", "", "spec.additionalTrustedCA"),
	inConfig("Ingress", "Secret", "tls.crt tls.key", "spec.componentRoutes[].servingCertKeyPairSecret"),
	inConfig("IngressController", "ConfigMap", "ca-bundle.pem", "spec.clientTLS.clientCA"),
	inConfig("IngressController", "ConfigMap", "", "spec.httpErrorCodePages"),
	inConfig("OAuth", "Secret", "htpasswd", providers+"htpasswd.fileData"),
	inConfig("OAuth", "Secret", "bindPassword", providers+"ldap.bindPassword"),
	inConfig("OAuth", "Secret", "clientSecret", inProviders("clientSecret", "github", "gitlab", "google", "openID")...),
	inConfig("OAuth", "Secret", "tls.crt", inProviders("tlsClientCert", "basicAuth", "keystone")...),
	inConfig("OAuth", "Secret", "tls.key", inProviders("tlsClientKey", "basicAuth", "keystone")...),
	inConfig("OAuth", "ConfigMap", "ca.crt", inProviders("ca", "basicAuth", "github", "gitlab", "keystone", "ldap", "openID", "requestHeader")...),
	inConfig("OAuth", "Secret", "login.html", "spec.templates.login"),
	inConfig("OAuth", "Secret", "providers.html", "spec.templates.providerSelection"),
	inConfig("OAuth", "Secret", "errors.html", "spec.templates.error"),
	[]platform.ReferenceField{
		{From: "IngressController", Path: "spec.defaultCertificate.name", To: "Secret", Namespace: "openshift-ingress", Keys: []string{"tls.crt", "tls.key"}},
		{From: "CatalogSource", Path: "spec.secrets[]", To: "Secret", Namespace: platform.OwnNamespace},
		{From: "ClusterExtension", Path: "spec.namespace", To: "Namespace"},
		{From: "ClusterExtension", Path: "spec.serviceAccount.name", To: "ServiceAccount"},
		{From: "Config", Path: "spec.storage.pvc.claim", To: "PersistentVolumeClaim", Namespace: "openshift-image-registry"},
		{From: "OperatorGroup", Path: "spec.targetNamespaces[]", To: "Namespace"},
		{From: "PersistentVolumeClaim", Path: "spec.storageClassName", To: "StorageClass"},
		{From: "PersistentVolumeClaim", Path: "spec.volumeName", To: "PersistentVolume"},
	},
)

// inConfig returns the references to objects in openshift-config. The keys are separated by spaces, and each path leads to a map with a name.
func inConfig(from, to, keys string, paths ...string) []platform.ReferenceField {
	var references []platform.ReferenceField
	for _, at := range paths {
		references = append(references,
			platform.ReferenceField{From: from, Path: at + ".name", To: to, Namespace: configNamespace, Keys: strings.Fields(keys)})
	}
	return references
}

// inProviders returns the path of one field in several types of identity provider.
func inProviders(field string, types ...string) []string {
	var paths []string
	for _, name := range types {
		paths = append(paths, providers+name+"."+field)
	}
	return paths
}

func (r *referenceList) addAddedObject(object *manifest.Object) {
	subject := r.Subject(object.Identity)
	for _, ref := range addedReferences {
		if object.Kind == ref.From {
			ref.MayWork = true
			r.addTargets(subject, object.Root, ref)
		}
	}
	r.addTargets(subject, object.Root, platform.ReferenceField{Path: "metadata.namespace", To: "Namespace", MayWork: true})
	r.addKind(subject, object)
	switch {
	case object.Is(olmGroup, "Subscription"):
		r.addSubscription(subject, object)
	case object.Is("autoscaling.openshift.io", "MachineAutoscaler"):
		r.addAutoscaler(subject, object)
	case object.Is("machine.openshift.io", "MachineHealthCheck"):
		r.addHealthCheck(subject, object)
	case lookup.IsMonitoringConfig(object):
		for _, component := range lookup.MonitoringConfig(object).Children() {
			r.addTargets(subject, component, platform.ReferenceField{Path: "volumeClaimTemplate.spec.storageClassName", To: "StorageClass", MayWork: true})
		}
	}
}

// expect adds something that an object needs, and that is not simply a name. The predicate says what is wrong without it.
func (r *referenceList) expect(isThere bool, subject string, at *manifest.Node, predicate, fix string) {
	value := manifest.ValueOf(at)
	if at.IsMap() {
		value = manifest.Value{Node: at}
	}
	r.list = append(r.list, reference{Subject: subject, Value: value, Found: isThere, MayWork: true, Predicate: predicate, Fix: fix})
}

// addsOperator reports whether the input installs software, which may create objects and API groups of its own.
func (r *referenceList) addsOperator() bool {
	for _, kind := range []string{"ClusterExtension", "DaemonSet", "Deployment", "Job", "Subscription"} {
		if len(r.byKind[kind]) > 0 {
			return true
		}
	}
	return false
}

// addKind adds the need of an object's API group for something that serves it.
func (r *referenceList) addKind(subject string, object *manifest.Object) {
	group := object.Group
	isServed := group == "" || strings.HasSuffix(group, "k8s.io") || slices.Contains(releaseGroups, group) || r.generation.KnowsGroup(group)
	// The installer knows its release better than this list does. What is kept beside a config may be applied after the install.
	if isServed || r.addsOperator() || r.generation.Kind.IsRound() || r.generation.Extent < cluster.Complete {
		return
	}
	hasCRD := false
	for _, crd := range r.byKind["CustomResourceDefinition"] {
		if crd.Root.Get("spec.group").Text() == group {
			hasCRD = true
		}
	}
	r.expect(hasCRD, subject, object.Root.Key("apiVersion"),
		fmt.Sprintf("neither the release nor a manifest provides the API group %q, so the bootstrap waits for it until it times out", group),
		"Correct the apiVersion, add the operator that provides it, or apply the object after the install.")
}

func (r *referenceList) addAutoscaler(subject string, object *manifest.Object) {
	target := object.Root.Get("spec.scaleTargetRef")
	r.expect(len(r.byKind["ClusterAutoscaler"]) > 0, subject, object.Root.Key("kind"),
		"there is no ClusterAutoscaler, so nothing is scaled", `Add a ClusterAutoscaler named "default".`)
	if version := target.Key("apiVersion"); !version.IsEmpty() {
		isMachineSet := target.Key("kind").Text() == "MachineSet"
		isScalable := version.Text() == "machine.openshift.io/v1beta1" || path.Dir(version.Text()) == "cluster.x-k8s.io"
		r.expect(isMachineSet && isScalable, subject, version,
			fmt.Sprintf("refers to a %s of %q, but can scale only a MachineSet", target.Key("kind").Text(), version.Text()),
			"Set the kind of spec.scaleTargetRef to MachineSet, and its apiVersion to machine.openshift.io/v1beta1.")
	}
}

// addHealthCheck adds a MachineHealthCheck's need for a machine that it selects.
func (r *referenceList) addHealthCheck(subject string, object *manifest.Object) {
	field := object.Root.Get("spec.selector")
	selector, isValid := lookup.Selector(field)
	if !isValid || r.generation.Extent < cluster.CoreFilesOnly {
		return
	}
	selectsAny := false
	for _, m := range r.Machines() {
		labels := m.Object.Root.Get("metadata.labels")
		if m.IsMachineSet() {
			labels = m.Object.Root.Get("spec.template.metadata.labels")
		}
		if !m.IsCAPI() && selector.Matches(lookup.Labels(labels)) {
			selectsAny = true
		}
	}
	r.expect(selectsAny, subject, field, "spec.selector matches no Machine and no MachineSet's machines, so it checks nothing",
		"Copy the labels from spec.template.metadata.labels of the MachineSet. They contain the infraID, which changes with every run.")
}
