// Package offline has the installer's calls answered by a stand-in for its cloud.
package offline

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/aws"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/azure"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/gcp"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/ibmcloud"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/nutanix"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/openstack"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/powervs"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/vsphere"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// PullSecret stands in for a missing one. The installer only checks its form; the auth is offline:offline.
const PullSecret = `{"auths":{"registry.example.com":{"auth":"b2ZmbGluZTpvZmZsaW5l"}}}`

// Options hold for every stand-in of a run.
type Options struct {
	// Seed decides the order of the lists in each reply.
	Seed uint64
	// Steady keeps each list in that one order, in every reply of every round.
	Steady bool
	// Denied are the actions that AWS refuses, as IAM would.
	Denied []string
	// System is the operating system, as GOOS names it.
	System string
}

// Actions lists what can be denied.
func Actions() []string { return aws.Actions() }

// A StandIn is ready to answer the rounds of one install-config.
type StandIn struct {
	*standin.Cloud
	order standin.Order
}

// New derives a stand-in from an install-config, or says why that cannot be run offline.
func New(objects []*manifest.Object, options Options) (*StandIn, error) {
	if len(objects) != 1 {
		return nil, errors.New("--offline needs a file with one install-config in it")
	}
	clouds := map[string]func(standin.Config) (*standin.Cloud, error){
		"aws": func(config standin.Config) (*standin.Cloud, error) { return aws.New(config, options.Denied) },
		"gcp": gcp.New, "azure": azure.New, "vsphere": vsphere.New, "openstack": openstack.New, "powervc": openstack.New,
		"nutanix": nutanix.New, "ibmcloud": ibmcloud.New, "powervs": powervs.New,
		"baremetal": bareMetal, "none": noCloud, "external": noCloud,
	}
	config := standin.Config{InstallConfig: &cluster.InstallConfig{Root: objects[0].Root}}
	platform := config.Platform()
	derive := clouds[strings.ToLower(platform.Name())]
	if derive == nil || !platform.IsSet() {
		return nil, standin.Refusal(platform, "needs a config for one of these platforms: %s", strings.Join(slices.Sorted(maps.Keys(clouds)), ", "))
	}
	cloud, err := derive(config)
	if err != nil {
		return nil, err
	}
	if cloud.NeedsSystemTrust && options.System == "darwin" {
		return nil, standin.Refusal(platform, "cannot run this %s config on macOS, where its SDK cannot be given the stand-in's certificate; use Linux, or a container", platform.Name())
	}
	return &StandIn{cloud, standin.Order{Seed: options.Seed, Steady: options.Steady}}, nil
}

// WithoutCloud returns a stand-in that rejects every call.
func WithoutCloud() *StandIn { return &StandIn{Cloud: &standin.Cloud{}} }

func noCloud(standin.Config) (*standin.Cloud, error) { return &standin.Cloud{}, nil }

// bareMetal has no API, but some configs make the installer ask the network all the same.
func bareMetal(config standin.Config) (*standin.Cloud, error) {
	for _, address := range []string{"apiVIP", "ingressVIP"} {
		if len(config.Settings(address, address+"s[]")) == 0 {
			return nil, standin.Refusal(config.Platform(), "needs %ss, which the installer would otherwise look up in DNS", address)
		}
	}
	for _, key := range []string{"bootstrapOSImage", "clusterOSImage"} {
		if image := config.Platform().Key(key); !image.IsEmpty() {
			return nil, standin.Refusal(image, "cannot run a config with %s, which the installer would fetch; remove that key", key)
		}
	}
	return &standin.Cloud{}, nil
}
