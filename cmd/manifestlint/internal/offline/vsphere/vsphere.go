// Package vsphere is the mock cloud for VMware vCenter.
package vsphere

import (
	"fmt"
	"net/netip"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

// New returns the mock cloud for an install-config.
//
// It replaces each vCenter's host name, or loopback address, with a documentation address. The installer looks a name up in DNS
// itself, and writes no Cluster API machines if that fails. A loopback address would bypass the proxy.
func New(config mock.Config) (*mock.Cloud, error) {
	cloud := &mock.Cloud{
		Routes: map[string]mock.Handler{
			"POST /sdk":                         newInventory(config).handleSOAP,
			"POST /rest/com/vmware/cis/session": mock.StaticHandler(mock.Object{"value": "offline"}),
		},
		Replacements: map[string]string{},
	}
	servers := config.PlatformValues("vCenter", "vcenters[].server", "failureDomains[].server")
	hosts := slices.Clone(servers)
	for _, server := range servers {
		if isRemoteAddress(server) {
			continue
		}
		address := unusedAddress(hosts)
		hosts = append(hosts, address)
		cloud.Replacements[server] = address
		note := fmt.Sprintf("vCenter %s was replaced with %s for these runs, so that the installer makes no DNS query", server, address)
		cloud.Notes = append(cloud.Notes, note)
	}
	cloud.ServesHost = func(host string) bool { return slices.Contains(hosts, host) }
	return cloud, nil
}

// isRemoteAddress reports whether a server is an IP address other than loopback.
func isRemoteAddress(server string) bool {
	_, err := netip.ParseAddr(server)
	return err == nil && !mock.IsLoopback(server)
}

// unusedAddress returns the first address from 192.0.2.1 on that is not among the used ones.
func unusedAddress(used []string) string {
	address := netip.MustParseAddr("192.0.2.1")
	for slices.Contains(used, address.String()) {
		address = address.Next()
	}
	return address.String()
}
