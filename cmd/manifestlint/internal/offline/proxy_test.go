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

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

func TestProxyForwardsNothing(t *testing.T) {
	var connections atomic.Int32
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	server.Start()
	defer server.Close()
	address := server.Listener.Addr().String()

	proxy := startProxy(t, plainAWSConfig)
	status, _ := proxy.send(t, http.MethodGet, "http://"+address, "")
	if status != http.StatusForbidden {
		t.Errorf("a plain request got status %d", status)
	}
	_, message := proxy.send(t, http.MethodGet, "https://"+address, "")
	if !strings.Contains(message, "Forbidden") {
		t.Errorf("a tunnel got %q", message)
	}
	if connections.Load() > 0 {
		t.Errorf("the server saw %d connections", connections.Load())
	}
	want := []string{"CONNECT " + address, "GET " + address}
	if got := proxy.UnknownCalls(); !slices.Equal(got, want) {
		t.Errorf("unknown calls: got %q, want %q", got, want)
	}
}

type testCall struct {
	method string
	url    string
	body   string
}

// listCalls maps a built-in config of each cloud to a call whose reply contains a list.
var listCalls = map[string]testCall{
	"aws-plain":               {method: "POST", url: ec2URL, body: "Action=DescribeAvailabilityZones"},
	"gcp-plain":               {method: "GET", url: "https://compute.googleapis.com/compute/v1/projects/p/zones"},
	"azure-plain":             {method: "GET", url: "https://management.azure.com/subscriptions/s/providers/Microsoft.Network"},
	"openstack-masters":       {method: "GET", url: "http://openstack.offline.invalid/compute/v2.1/os-availability-zone"},
	"nutanix-failure-domains": {method: "POST", url: "https://prism.example.com:9440/api/nutanix/v3/hosts/list"},
	"ibmcloud-plain":          {method: "GET", url: "https://us-south.iaas.cloud.ibm.com/v1/regions/us-south/zones"},
	"powervs-no-s922":         {method: "GET", url: "https://dal.power-iaas.cloud.ibm.com/v1/datacenters/dal14"},
	"vsphere-older-form": {
		method: "POST",
		url:    "https://192.0.2.1/sdk",
		body:   "<E><Body><RetrievePropertiesEx><specSet><objectSet><obj>/dc1</obj></objectSet></specSet></RetrievePropertiesEx></Body></E>",
	},
}

// repeatListCall makes a config's list call several times through one proxy, and returns the replies.
func repeatListCall(t *testing.T, configName string, seed uint64, round int) []string {
	t.Helper()
	cloud := must(newCloud(matrixConfig(configName), Options{Seed: seed}))
	proxy := startRound(t, cloud, round)
	call := listCalls[configName]
	var replies []string
	for range 12 {
		_, body := proxy.send(t, call.method, call.url, call.body)
		replies = append(replies, body)
	}
	return replies
}

func TestSeedAndRoundDetermineListOrder(t *testing.T) {
	for name := range listCalls {
		first := repeatListCall(t, name, 7, 1)
		again := repeatListCall(t, name, 7, 1)
		otherSeed := repeatListCall(t, name, 8, 1)
		otherRound := repeatListCall(t, name, 7, 2)
		if !slices.Equal(first, again) {
			t.Errorf("%s: the same seed and round produced different replies", name)
		}
		if slices.Equal(first, otherSeed) {
			t.Errorf("%s: another seed produced the same replies: %s", name, first[0])
		}
		if slices.Equal(first, otherRound) {
			t.Errorf("%s: another round produced the same replies: %s", name, first[0])
		}
		if len(slices.Compact(first)) == 1 {
			t.Errorf("%s: every reply had the same order", name)
		}
	}
}

func TestUnknownCallIsRejectedAndRecorded(t *testing.T) {
	for name, call := range listCalls {
		if name == "aws-plain" {
			continue // each AWS service has its own error format, which has its own test
		}
		proxy := startProxy(t, matrixConfig(name))
		target := must(url.Parse(call.url))
		// A known path with another method is an unknown call too.
		for _, path := range []string{"/unheard/of", target.Path} {
			target.Path = path
			status, body := proxy.send(t, http.MethodDelete, target.String(), "")
			var reply struct{ Message string } // without a message, Nutanix's client treats the reply as a success
			err := json.Unmarshal([]byte(body), &reply)
			if status != http.StatusForbidden || err != nil || reply.Message == "" {
				t.Errorf("%s: got %d %s", name, status, body)
			}
			want := "DELETE " + target.Host + path
			if !slices.Contains(proxy.UnknownCalls(), want) {
				t.Errorf("%s: the unknown calls %q lack %q", name, proxy.UnknownCalls(), want)
			}
		}
	}
}

func FuzzRequests(f *testing.F) {
	var clouds []*Cloud
	for i, name := range slices.Sorted(maps.Keys(listCalls)) {
		clouds = append(clouds, must(newCloud(matrixConfig(name), Options{})))
		call := listCalls[name]
		f.Add(uint8(i), call.method, call.url, call.body)
		platform, _, _ := strings.Cut(name, "-")
		for _, e := range readExchanges(f, platform) {
			f.Add(uint8(i), e.Method, e.url(), e.body())
		}
	}
	f.Fuzz(func(t *testing.T, cloudIndex uint8, method, target, body string) {
		request, err := http.NewRequestWithContext(t.Context(), method, target, strings.NewReader(body))
		if err != nil {
			return
		}
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		cloud := clouds[int(cloudIndex)%len(clouds)]
		reply := httptest.NewRecorder()
		mock.NewService(cloud.Cloud, mock.Order{Seed: 1}, 1).ServeHTTP(reply, request)
		if reply.Code >= http.StatusInternalServerError || reply.Code == http.StatusMethodNotAllowed {
			t.Errorf("status %d: %s", reply.Code, reply.Body)
		}
		if reply.Header().Get("Content-Type") == "text/xml" {
			xmlPaths(t, reply.Body.String()) // fails on malformed XML
		}
	})
}
