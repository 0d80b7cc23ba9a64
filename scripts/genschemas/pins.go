package main

// openshiftAPI is pinned to a late commit of each release branch, so that it has the backports. The installer's own pin is
// often a year older. A branch rarely gains a field once the next release has shipped, so only the last pins may lag.
var openshiftAPI = &source{
	path:       "github.com/openshift/api",
	crdGlob:    "*/*/zz_generated.crd-manifests/*.yaml",
	mayLagFrom: "4.22",
	pins: map[string]string{
		"4.16": "v0.0.0-20260113171308-0677a8879a46",
		"4.17": "v0.0.0-20250617031845-db4fa2d6cce4",
		"4.18": "v0.0.0-20260105154426-319dc2e49203",
		"4.19": "v0.0.0-20251217143335-482f1b56dcc4",
		"4.20": "v0.0.0-20260716173118-05da40ea9855",
		"4.21": "v0.0.0-20260710095909-1cb630ce7109",
		"4.22": "v0.0.0-20260817165856-9fda5179a7f7",
		"5.0":  "v0.0.0-20260724095150-18550f1a6d13",
	},
}

const kubebuilderCRDs = "config/crd/bases/*.yaml"

// sources lists every module. Cluster API's are pinned to the version in the installer's go.mod, or to a tag near it.
var sources = []*source{
	openshiftAPI,
	{
		path:    "github.com/openshift/cluster-autoscaler-operator",
		crdGlob: "install/*autoscaler.crd.yaml",
		pins:    map[string]string{"5.0": "v0.0.1-0.20260608074635-5c8643284941"},
	},
	{
		// Only the kinds that people write.
		path:    "github.com/operator-framework/api",
		crdGlob: "crds/*_catalogsources.yaml crds/*_operatorgroups.yaml crds/*_subscriptions.yaml",
		pins:    map[string]string{"5.0": "v0.47.1"},
	},
	{
		path:    "sigs.k8s.io/cluster-api",
		crdGlob: "config/crd/bases/cluster.x-k8s.io_*.yaml",
		pins:    map[string]string{"4.17": "v1.7.3", "4.18": "v1.8.4", "4.20": "v1.9.6", "4.22": "v1.11.3", "5.0": "v1.13.4"},
	},
	{
		path:    "sigs.k8s.io/cluster-api-provider-aws/v2",
		crdGlob: "config/crd/bases/infrastructure.*.yaml",
		pins: map[string]string{
			"4.16": "v2.6.1",
			"4.17": "v2.6.1-0.20240910142813-3f3ce5610204",
			"4.18": "v2.6.1-0.20241026111253-5b4f7c1acb52",
			"4.20": "v2.7.1-0.20250314180547-17a09f59176c",
			"4.21": "v2.9.1-0.20251121222432-04a4f62bf90a",
			"4.22": "v2.11.0",
			"5.0":  "v2.12.1",
		},
	},
	{
		path:    "sigs.k8s.io/cluster-api-provider-gcp",
		crdGlob: kubebuilderCRDs,
		pins: map[string]string{
			"4.16": "v1.6.1-0.20240425114559-a1994e55ab7a",
			"4.18": "v1.7.1-0.20240724153512-c3b8b533143c",
			"4.20": "v1.8.1-0.20250225090028-d80bfabadd3f",
			"4.22": "v1.10.1-0.20251030112604-5c2bfd5aadb3",
			"5.0":  "v1.12.0",
		},
	},
	{
		path:    "sigs.k8s.io/cluster-api-provider-ibmcloud",
		crdGlob: kubebuilderCRDs,
		pins: map[string]string{
			"4.17": "v0.8.0",
			"4.18": "v0.9.0-beta.1.0.20241119124454-8460807566cf",
			"4.20": "v0.11.0-alpha.0.0.20250319131234-d3cc59096981",
			"4.22": "v0.12.0",
			"5.0":  "v0.13.1",
		},
	},
	{
		path:    "sigs.k8s.io/cluster-api-provider-openstack",
		crdGlob: kubebuilderCRDs,
		pins:    map[string]string{"4.16": "v0.10.0", "4.17": "v0.10.3", "4.20": "v0.11.1", "4.22": "v0.13.0", "5.0": "v0.14.6"},
	},
	{
		path:    "sigs.k8s.io/cluster-api-provider-vsphere",
		crdGlob: "config/default/crd/bases/*.yaml",
		pins: map[string]string{
			"4.17": "v1.9.3",
			"4.18": "v1.11.1",
			"4.20": "v1.12.0-rc.0.0.20250203113257-38f6b67f9b7d",
			"5.0":  "v1.14.0",
		},
	},
	{
		path:    "github.com/nutanix-cloud-native/cluster-api-provider-nutanix",
		crdGlob: kubebuilderCRDs,
		pins: map[string]string{
			"4.17": "v1.3.3-0.20240416171357-98239ba02cb2",
			"4.19": "v1.5.4-0.20250116153252-296a5347104c",
			"4.20": "v1.7.0",
			"4.22": "v1.7.2-0.20251007022949-442bc2ebe286",
			"5.0":  "v1.10.3",
		},
	},
}
