package offline

import (
	"encoding/json"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func builtIn(name string) string {
	for _, config := range must(matrix.Select([]string{"all"})) {
		if config.Name == name {
			return string(config.Text)
		}
	}
	panic("the matrix has no " + name)
}

func TestTheProxyReachesNoServer(t *testing.T) {
	var connections atomic.Int32
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	server.Start()
	defer server.Close()

	s, address := start(t, plainConfig), server.Listener.Addr().String()
	if status, _ := s.send(t, http.MethodGet, "http://"+address, ""); status != http.StatusForbidden {
		t.Errorf("a plain request got status %d", status)
	}
	if _, message := s.send(t, http.MethodGet, "https://"+address, ""); !strings.Contains(message, "Forbidden") {
		t.Errorf("a tunnel got %q", message)
	}
	if connections.Load() > 0 || !slices.Equal(s.UnknownCalls(), []string{"CONNECT " + address, "GET " + address}) {
		t.Errorf("the server saw %d connections, and the refused calls are %q", connections.Load(), s.UnknownCalls())
	}
}

// listsOfZones has one call for each cloud whose reply is a list.
var listsOfZones = map[string][3]string{
	"aws-plain":               {"POST", "https://ec2.us-east-1.amazonaws.com/", "Action=DescribeAvailabilityZones"},
	"gcp-plain":               {"GET", "https://compute.googleapis.com/compute/v1/projects/p/zones"},
	"azure-plain":             {"GET", "https://management.azure.com/subscriptions/s/providers/Microsoft.Network"},
	"vsphere-older-form":      {"POST", "https://192.0.2.1/sdk", "<E><Body><RetrievePropertiesEx><specSet><objectSet><obj>/dc1</obj></objectSet></specSet></RetrievePropertiesEx></Body></E>"},
	"openstack-masters":       {"GET", "http://openstack.offline.invalid/compute/v2.1/os-availability-zone"},
	"nutanix-failure-domains": {"POST", "https://prism.example.com:9440/api/nutanix/v3/hosts/list"},
	"ibmcloud-plain":          {"GET", "https://us-south.iaas.cloud.ibm.com/v1/regions/us-south/zones"},
	"powervs-no-s922":         {"GET", "https://dal.power-iaas.cloud.ibm.com/v1/datacenters/dal14"},
}

func TestTheSeedAndTheRoundDecideEachOrder(t *testing.T) {
	for name, call := range listsOfZones {
		replies := func(seed uint64, round int) (all []string) {
			s := startRound(t, must(standInOf(builtIn(name), Options{Seed: seed})), round)
			for range 12 {
				_, body := s.send(t, call[0], call[1], call[2])
				all = append(all, body)
			}
			return all
		}
		first := replies(7, 1)
		switch {
		case !slices.Equal(first, replies(7, 1)):
			t.Errorf("%s: one seed gave two sequences", name)
		case slices.Equal(first, replies(8, 1)) || slices.Equal(first, replies(7, 2)):
			t.Errorf("%s: another seed, or another round, gave the same sequence: %s", name, first[0])
		case len(slices.Compact(first)) == 1:
			t.Errorf("%s: each reply came in one order", name)
		}
	}
}

func TestAnUnknownCallIsRefusedAndNamed(t *testing.T) {
	for name, call := range listsOfZones {
		if name == "aws-plain" { // which has a shape for each service
			continue
		}
		s, target := start(t, builtIn(name)), must(url.Parse(call[1]))
		// The same path with another method is no known call either.
		for _, path := range []string{"/unheard/of", target.Path} {
			target.Path = path
			status, body := s.send(t, http.MethodDelete, target.String(), "")
			var refusal struct{ Message string } // without which Nutanix's client sees success
			if status != http.StatusForbidden || json.Unmarshal([]byte(body), &refusal) != nil || refusal.Message == "" {
				t.Errorf("%s: got %d %s", name, status, body)
			}
			if want := "DELETE " + target.Host + path; !slices.Contains(s.UnknownCalls(), want) {
				t.Errorf("%s: %q lacks %q", name, s.UnknownCalls(), want)
			}
		}
	}
}

func TestWhatWouldGoRoundTheProxyIsRefused(t *testing.T) {
	for platform, want := range map[string]string{
		"ibmcloud: {defaultMachinePlatform: {bootVolume: {encryptionKey: crn}}}": "Key Protect",
		"ibmcloud: {serviceEndpoints: [{name: IAM}]}":                            "serviceEndpoints",
		"powervs: {serviceEndpoints: [{name: IAM}]}":                             "serviceEndpoints",
		"azure: {armEndpoint: 'https://stack.example.com'}":                      "Azure Stack Hub",
		"nutanix: {prismCentral: {endpoint: {address: localhost}}}":              "loopback",
		"baremetal: {apiVIPs: [10.0.0.5]}":                                       "ingressVIPs, which the installer would otherwise look up",
		"baremetal: {apiVIP: a, ingressVIP: b, clusterOSImage: 'http://x'}":      "clusterOSImage",
		"ovirt: {}": "one of these platforms",
	} {
		if _, err := standInOf("{baseDomain: example.com, platform: {"+platform+"}}", Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", platform, err)
		}
	}
}

func TestMacOSRunsOnlyWhatNeedsNoSystemTrust(t *testing.T) {
	for name, runs := range map[string]bool{
		"aws-plain": true, "vsphere-plain": true, "openstack-plain": true, "nutanix-plain": true, "none-plain": true, "baremetal-plain": true,
		"gcp-plain": false, "azure-plain": false, "ibmcloud-plain": false, "powervs-plain": false, "nutanix-masters": false,
	} {
		if _, err := standInOf(builtIn(name), Options{System: "darwin"}); (err == nil) != runs {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestEachVCenterGetsAnAddressOfItsOwn(t *testing.T) {
	standIn := must(standInOf(`{baseDomain: example.com, platform: {vsphere: {
  vcenters: [{server: a.example.com}, {server: 192.0.2.1}, {server: 127.0.0.1}], failureDomains: [{server: a.example.com}]}}}`, Options{}))
	if want := map[string]string{"a.example.com": "192.0.2.2", "127.0.0.1": "192.0.2.3"}; !maps.Equal(standIn.Replacements, want) {
		t.Errorf("got %v", standIn.Replacements)
	}
}

func FuzzRequests(f *testing.F) {
	names := slices.Sorted(maps.Keys(listsOfZones))
	var standIns []*StandIn
	for i, name := range names {
		standIns = append(standIns, must(standInOf(builtIn(name), Options{})))
		call := listsOfZones[name]
		f.Add(uint8(i), call[0], call[1], call[2])
		for _, exchange := range recordedFor(strings.Split(name, "-")[0]) {
			f.Add(uint8(i), exchange.Method, exchange.url(), exchange.body())
		}
	}
	f.Fuzz(func(t *testing.T, cloud uint8, method, target, body string) {
		request, err := http.NewRequestWithContext(t.Context(), method, target, strings.NewReader(body))
		if err != nil {
			return
		}
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		reply := httptest.NewRecorder()
		standIns[int(cloud)%len(standIns)].Serve(standin.Order{Seed: 1}, 1).ServeHTTP(reply, request)
		if reply.Code >= http.StatusInternalServerError || reply.Code == http.StatusMethodNotAllowed {
			t.Errorf("status %d: %s", reply.Code, reply.Body)
		}
		if reply.Header().Get("Content-Type") == "text/xml" {
			elementsOf(reply.Body.String()) // it panics on what is not well formed
		}
	})
}

func FuzzAccounts(f *testing.F) {
	f.Add("{compute: [{name: edge, platform: {aws: {zones: [r-x-1a]}}}], networking: {machineNetwork: [{cidr: 10.0.0.0/30}]}, platform: {aws: {region: r, subnets: [a, b, c]}}}")
	for _, platform := range []string{"gcp", "azure", "vsphere", "openstack", "nutanix", "ibmcloud", "powervs", "baremetal"} {
		f.Add(builtIn(platform + "-existing-network"))
	}
	f.Fuzz(func(t *testing.T, config string) {
		objects, _ := manifest.Parse("config.yaml", []byte(config))
		standIn, err := New(objects, Options{})
		if err != nil {
			return
		}
		standIn.Serve(standin.Order{Seed: 1}, 1) // it panics on a pattern that is malformed
		text := must(manifest.ReplaceValues(must(manifest.SetKey([]byte(config), "pullSecret", PullSecret)), standIn.Replacements))
		if _, err := manifest.Parse("copy.yaml", text); err != nil {
			t.Errorf("the round's copy does not parse: %v", err)
		}
	})
}
