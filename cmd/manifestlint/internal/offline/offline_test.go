package offline

import (
	"bufio"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func accountOf(config string) *Account {
	return must(NewAccount(must(manifest.Parse("config.yaml", []byte(config)))))
}

// A session is a proxy, and a client that can reach nothing else.
type session struct {
	*Proxy
	client *http.Client
}

func start(t *testing.T, config string, denied ...string) session {
	t.Helper()
	proxy := must(Start(accountOf(config), denied))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(proxy.authority.pem())
	client := &http.Client{Transport: &http.Transport{
		Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: proxy.tunnels.address.String()}), TLSClientConfig: &tls.Config{RootCAs: roots},
	}}
	t.Cleanup(func() { must(0, proxy.Close()) })
	return session{proxy, client}
}

func (s session) send(t *testing.T, method, target, form string) (status int, body string) {
	t.Helper()
	request := must(http.NewRequestWithContext(t.Context(), method, target, strings.NewReader(form)))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := s.client.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	body = string(must(io.ReadAll(response.Body)))
	return response.StatusCode, must(body, response.Body.Close())
}

// elementsOf lists a reply's element paths, below the root.
func elementsOf(text string) (paths []string) {
	var stack []string
	for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return slices.Compact(slices.Sorted(slices.Values(paths)))
		}
		switch token := must(token, err).(type) {
		case xml.StartElement:
			stack = append(stack, token.Name.Local)
			paths = append(paths, strings.Join(stack[1:], "/"))
		case xml.EndElement:
			stack = stack[:len(stack)-1]
		}
	}
}

func TestEveryRecordedRequestIsAnswered(t *testing.T) {
	const shared = "../../../../../shared/"
	recorded, err := os.ReadFile(shared + "facts/aws-exchanges.jsonl")
	if err != nil {
		t.Skip("../shared is absent")
	}
	for line := range strings.Lines(string(recorded)) {
		var exchange struct {
			Host, Method, Path, Response string
			Form                         map[string]string
			Status                       int
		}
		must(0, json.Unmarshal([]byte(line), &exchange))
		// The recording does not name its scenarios, but each can be told by what it mentions.
		scenario := "default"
		for _, sign := range [][2]string{
			{"us-west-2", "customised"}, {"iam.amazonaws", "customised"}, {"us-gov", "govcloud-managed"}, {"ap-southeast-4", "no-m6i"},
			{"nyc|wlz", "edge"}, {`"host": "ec2.us-east-1.*(subnet-0|DescribeRouteTables)`, "byo-subnets"}, {`AllAvailabilityZones.*lax|Offerings.*lax`, "local-zone"},
		} {
			if regexp.MustCompile(sign[0]).MatchString(line) {
				scenario = sign[1]
			}
		}
		var denied []string
		if exchange.Status == http.StatusForbidden {
			denied = []string{"ec2:" + exchange.Form["Action"]}
		}
		form := url.Values{}
		for key, value := range exchange.Form {
			form.Set(key, value)
		}
		s := start(t, string(must(os.ReadFile(shared+"corpus/install-configs/aws-"+scenario+".yaml"))), denied...)
		status, body := s.send(t, exchange.Method, "https://"+exchange.Host+exchange.Path, form.Encode())
		have := elementsOf(body)
		missing := slices.DeleteFunc(elementsOf(exchange.Response), func(path string) bool { return slices.Contains(have, path) })
		if status != exchange.Status || len(missing) > 0 {
			t.Errorf("%s %s in %s: status %d, and no %q", exchange.Host, form.Get("Action"), scenario, status, missing)
		}
	}
}

const plainConfig = "{baseDomain: example.com, platform: {aws: {region: us-east-1}}}"

func TestListsComeInAnyOrder(t *testing.T) {
	s, orders := start(t, plainConfig), map[string]bool{}
	for range 20 {
		_, body := s.send(t, http.MethodPost, "https://ec2.us-east-1.amazonaws.com/", "Action=DescribeAvailabilityZones")
		orders[body] = true
		if strings.Count(body, "<zoneName>") != 6 {
			t.Fatalf("us-east-1 should have six zones: %s", body)
		}
	}
	if len(orders) < 5 {
		t.Errorf("20 replies came in only %d orders", len(orders))
	}
}

func TestRefusalsHaveEachServicesOwnShape(t *testing.T) {
	s := start(t, plainConfig, "iam:GetInstanceProfile", "route53:ListHostedZones")
	for _, c := range []struct {
		method, target, form string
		status               int
		want                 string
	}{
		{"POST", "iam.amazonaws.com/", "Action=GetInstanceProfile", 403, "<ErrorResponse><Error><Type>Sender</Type><Code>AccessDenied<"},
		{"GET", "route53.amazonaws.com/2013-04-01/hostedzone", "", 403, "<ErrorResponse><Error><Type>Sender</Type><Code>AccessDenied<"},
		{"POST", "ec2.us-east-1.amazonaws.com/", "Action=RunInstances", 400, "<Response><Errors><Error><Code>InvalidAction<"},
		{"POST", "ec2.us-east-1.amazonaws.com/", "Action=DescribeVpcs&Filter.1.Name=tag:<a>", 400, "tag:&lt;a&gt;"},
		{"GET", "data.s3.us-east-1.amazonaws.com/key", "", 400, "<Error><Code>InvalidAction<"},
		{"GET", "eks.us-east-1.amazonaws.com/clusters", "", 400, `{"__type":"InvalidAction"`},
	} {
		if status, body := s.send(t, c.method, "https://"+c.target, c.form); status != c.status || !strings.Contains(body, c.want) {
			t.Errorf("%+v: got %d %s", c, status, body)
		}
	}
	want := []string{"ec2:DescribeVpcs with the filter tag:<a>", "ec2:RunInstances", "eks:GET /clusters", "s3:GET /key"}
	if got := s.UnknownCalls(); !slices.Equal(got, want) {
		t.Errorf("unknown calls: got %q, want %q", got, want)
	}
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

func TestSubnetsSuitTheConfig(t *testing.T) {
	for config, want := range map[string]string{
		"platform: {aws: {region: us-west-1, subnets: [a, b, c, d]}}":                                          "a a+ b b+",
		"platform: {aws: {region: us-west-1, subnets: [a, b, c, d, e]}}":                                       "a a+ b b+ c+",
		"platform: {aws: {region: us-west-1, subnets: [a, b, c]}}, publish: Internal":                          "a b c",
		"platform: {aws: {region: us-west-1, subnets: [a, b], defaultMachinePlatform: {zones: [us-west-1c]}}}": "c c+",
		"platform: {aws: {region: us-west-1, vpc: {subnets: [{id: a, roles: [{type: BootstrapNode}]}, {id: b, roles: [{type: ClusterNode}]}, {id: c, roles: [{type: ClusterNode}]}, {id: d, roles: [{type: EdgeNode}]}]}}}": "a+ a b -lz1-1a+",
	} {
		var got []string
		var blocks []netip.Prefix
		for _, s := range accountOf("{networking: {machineNetwork: [{cidr: 'fd00::/48'}, {cidr: 192.168.4.0/22}]}, " + config + "}").subnets {
			got = append(got, strings.TrimPrefix(s.zone, "us-west-1")+map[bool]string{true: "+"}[s.public])
			block := netip.MustParsePrefix(s.cidr)
			if !netip.MustParsePrefix("192.168.4.0/22").Contains(block.Addr()) || slices.ContainsFunc(blocks, block.Overlaps) {
				t.Errorf("%s: %s is outside the machine network, or overlaps another", config, block)
			}
			blocks = append(blocks, block)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", config, got, want)
		}
	}
}

func TestInstanceTypesAreReadFromTheirNames(t *testing.T) {
	for name, want := range map[string]string{
		"m6i.xlarge": "x86_64 4 16", "m6g.2xlarge": "arm64 8 32", "c7gn.4xlarge": "arm64 16 32", "g4dn.xlarge": "x86_64 4 16",
		"g5g.xlarge": "arm64 4 16", "a1.large": "arm64 2 8", "r5.metal": "x86_64 96 768", "m7i-flex.2xlarge": "x86_64 8 32",
	} {
		if got := strings.TrimSpace(fmt.Sprintln(specOf(name))); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func FuzzRequests(f *testing.F) {
	for _, name := range Actions() {
		product, action, _ := strings.Cut(name, ":")
		form := "Action=" + action + "&ZoneName.1=us-east-1-wl1-x-wlz-1&InstanceType.1=m6g.metal&LocationType=availability-zone&Filter.1.Name=location&Filter.1.Value.1=us-east-1a"
		f.Add(fmt.Sprintf("POST / HTTP/1.1\r\nHost: %s.amazonaws.com\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: %d\r\n\r\n%s", product, len(form), form))
		f.Add("GET /?" + form + " HTTP/1.1\r\nHost: " + product + ".amazonaws.com\r\n\r\n")
	}
	account := accountOf("{baseDomain: example.com, platform: {aws: {region: us-east-1, subnets: [a, b]}}}")
	f.Fuzz(func(t *testing.T, raw string) {
		request, err := http.ReadRequest(bufio.NewReader(strings.NewReader(raw)))
		if err != nil {
			return
		}
		reply := httptest.NewRecorder()
		(&service{account: account, unknown: map[string]bool{}}).ServeHTTP(reply, request)
		if reply.Code >= http.StatusInternalServerError || !json.Valid(reply.Body.Bytes()) && len(elementsOf(reply.Body.String())) < 2 {
			t.Errorf("status %d: %s", reply.Code, reply.Body)
		}
	})
}

func FuzzAccounts(f *testing.F) {
	f.Add("{compute: [{name: edge, platform: {aws: {zones: [r-x-1a]}}}], networking: {machineNetwork: [{cidr: 10.0.0.0/30}]}, platform: {aws: {region: r, subnets: [a, b, c]}}}")
	f.Fuzz(func(t *testing.T, config string) {
		objects, _ := manifest.Parse("config.yaml", []byte(config))
		account, err := NewAccount(objects)
		if err != nil {
			return
		}
		for _, s := range account.subnets {
			if !slices.Contains(account.zones, s.zone) {
				t.Errorf("subnet %s is in %s, which is no zone of the account", s.id, s.zone)
			}
		}
		must(manifest.SetKey([]byte(config), "pullSecret", PullSecret))
	})
}
