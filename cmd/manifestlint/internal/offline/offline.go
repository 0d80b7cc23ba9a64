// Package offline lets the installer run without a cloud account, by sending its API calls through a local proxy to a mock cloud.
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
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/nutanix"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/openstack"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/powervs"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/vsphere"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// PullSecret is the dummy pull secret for a config that has none. The installer checks only its form; the auth is offline:offline.
const PullSecret = `{"auths":{"registry.example.com":{"auth":"b2ZmbGluZTpvZmZsaW5l"}}}`

// Options apply to every mock cloud that one command creates.
type Options struct {
	// Seed determines the order of the lists in each reply.
	Seed uint64
	// FixedOrder keeps each list in one order, in every reply of every installer run.
	FixedOrder bool
	// DeniedActions lists the actions that the AWS mock rejects, as IAM would.
	DeniedActions []string
	// GOOS is the operating system, as GOOS names it.
	GOOS string
}

// AWSActions returns the AWS actions that [Options.Denied] can contain.
func AWSActions() []string {
	return aws.Actions()
}

// A Cloud is the mock cloud for one install-config. [Cloud.Start] serves it to one installer run.
type Cloud struct {
	*mock.Cloud
	order mock.Order
}

// New returns the mock cloud for the install-config in objects, or an error that says why that config cannot be run offline.
func New(objects []*manifest.Object, options Options) (*Cloud, error) {
	if len(objects) != 1 {
		return nil, errors.New("an offline run needs a file that contains exactly one install-config")
	}
	config := mock.Config{InstallConfig: &cluster.InstallConfig{Root: objects[0].Root}}
	platform := config.Platform()
	constructors := constructorsByPlatform(options)
	newCloud, ok := constructors[strings.ToLower(platform.Name())]
	if !ok || !platform.IsSet() {
		names := slices.Sorted(maps.Keys(constructors))
		return nil, mock.Unsupported(platform, "needs an install-config for one of these platforms: %s", strings.Join(names, ", "))
	}
	cloud, err := newCloud(config)
	if err != nil {
		return nil, err
	}
	if cloud.NeedsSystemTrust && options.GOOS == "darwin" {
		return nil, mock.Unsupported(platform,
			"does not support %s on macOS, where the cloud SDK cannot be made to trust the mock cloud API; use Linux or a container",
			platform.Name())
	}
	return &Cloud{Cloud: cloud, order: mock.Order{Seed: options.Seed, Fixed: options.FixedOrder}}, nil
}

// EmptyCloud returns a mock cloud that rejects every call.
func EmptyCloud() *Cloud {
	return &Cloud{Cloud: &mock.Cloud{}}
}

// A constructor returns one platform's mock cloud for an install-config.
type constructor func(mock.Config) (*mock.Cloud, error)

func constructorsByPlatform(options Options) map[string]constructor {
	return map[string]constructor{
		"aws":       func(config mock.Config) (*mock.Cloud, error) { return aws.New(config, options.DeniedActions) },
		"azure":     azure.New,
		"baremetal": newBareMetal,
		"external":  newEmptyCloud,
		"gcp":       gcp.New,
		"ibmcloud":  ibmcloud.New,
		"none":      newEmptyCloud,
		"nutanix":   nutanix.New,
		"openstack": openstack.New,
		"powervc":   openstack.New,
		"powervs":   powervs.New,
		"vsphere":   vsphere.New,
	}
}

// newEmptyCloud returns a cloud that serves no host, for a platform that has no API.
func newEmptyCloud(mock.Config) (*mock.Cloud, error) {
	return &mock.Cloud{}, nil
}

// newBareMetal returns an empty cloud, because bare metal has no API.
// It rejects the configs that would make the installer use the network anyway.
func newBareMetal(config mock.Config) (*mock.Cloud, error) {
	for _, key := range []string{"apiVIP", "ingressVIP"} {
		addresses := config.PlatformValues(key, key+"s[]")
		if len(addresses) == 0 {
			return nil, mock.Unsupported(config.Platform(), "needs platform.baremetal.%ss; without it, the installer queries DNS", key)
		}
	}
	for _, key := range []string{"bootstrapOSImage", "clusterOSImage"} {
		image := config.Platform().Key(key)
		if !image.IsEmpty() {
			return nil, mock.Unsupported(image, "does not support %s, because the installer would download the image; remove that key", key)
		}
	}
	return &mock.Cloud{}, nil
}
