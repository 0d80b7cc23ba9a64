package offline

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
)

const exchangesDir = "../../../../fixtures/exchanges/"

// An exchange is one call that the real installer made, with a reply that it accepted.
type exchange struct {
	Scenario    string
	Method      string
	Scheme      string
	Host        string
	Path        string
	RequestBody string `json:"request_body"`
	Status      int
	// Reply is decoded JSON, or a string of XML, or a gRPC frame in base64.
	Reply any
}

// readExchanges returns the recorded exchanges of a platform, if it has any. Those of AWS are elsewhere, and have their own test.
func readExchanges(tb testing.TB, platform string) []exchange {
	tb.Helper()
	recorded, err := os.ReadFile(exchangesDir + platform + ".jsonl")
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	checkErr(tb, err)
	var exchanges []exchange
	for line := range strings.Lines(string(recorded)) {
		var e exchange
		checkErr(tb, json.Unmarshal([]byte(line), &e))
		exchanges = append(exchanges, e)
	}
	return exchanges
}

func (e exchange) url() string {
	return e.Scheme + "://" + e.Host + e.Path
}

func (e exchange) isGRPC() bool {
	return strings.HasPrefix(e.Host, "cloudkms")
}

func (e exchange) body() string {
	if e.isGRPC() {
		return string(must(base64.StdEncoding.DecodeString(e.RequestBody)))
	}
	return e.RequestBody
}

// scenarioConfig returns the install-config of a recorded scenario: the one beside the recording, or else the built-in one.
func scenarioConfig(platform, scenario string) string {
	name := platform + "-" + scenario
	text, err := os.ReadFile(exchangesDir + name + ".yaml")
	if err != nil {
		return matrixConfig(name)
	}
	return string(text)
}

func TestEveryRecordedCallIsAnswered(t *testing.T) {
	replayed := 0
	for _, platform := range matrix.Platforms() {
		proxies := map[string]testProxy{}
		for _, e := range readExchanges(t, platform) {
			proxy, ok := proxies[e.Scenario]
			if !ok {
				proxy = startProxy(t, scenarioConfig(platform, e.Scenario))
				proxies[e.Scenario] = proxy
			}
			if e.isGRPC() {
				replayGRPC(t, proxy, e)
			} else {
				replayHTTP(t, proxy, e)
			}
			replayed++
		}
	}
	if replayed < 150 {
		t.Errorf("only %d calls were replayed", replayed)
	}
}

// replayHTTP checks that the reply to a call has the recorded status, and every element or key of the recorded reply.
func replayHTTP(t *testing.T, proxy testProxy, e exchange) {
	t.Helper()
	status, body := proxy.send(t, e.Method, e.url(), e.body())
	if status != e.Status {
		t.Errorf("%s, %s: status %d: %s", e.Scenario, e.url(), status, body)
		return
	}
	var missing []string
	if recordedXML, isXML := e.Reply.(string); isXML {
		missing = missingPaths(xmlPaths(t, body), xmlPaths(t, recordedXML))
	} else {
		var reply any
		checkErr(t, json.Unmarshal([]byte(body), &reply))
		missing = missingPaths(jsonPaths("", reply), jsonPaths("", e.Reply))
	}
	if len(missing) > 0 {
		t.Errorf("%s, %s: the reply has no %q", e.Scenario, e.url(), missing)
	}
}

// jsonPaths returns the path of each key in a JSON value, without list indexes.
func jsonPaths(prefix string, value any) []string {
	var paths []string
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			path := prefix + "." + key
			paths = append(paths, path)
			paths = append(paths, jsonPaths(path, child)...)
		}
	case []any:
		for _, item := range value {
			paths = append(paths, jsonPaths(prefix, item)...)
		}
	}
	return paths
}

// replayGRPC checks that a call gets exactly the recorded reply, and that an unknown method gets PERMISSION_DENIED.
func replayGRPC(t *testing.T, proxy testProxy, e exchange) {
	t.Helper()
	status, reply := sendGRPC(t, proxy, e.url(), e.body())
	if status != "0" || reply != e.Reply {
		t.Errorf("%s: got status %q and reply %q, want status 0 and reply %q", e.url(), status, reply, e.Reply)
	}
	status, reply = sendGRPC(t, proxy, e.url()+"Unknown", e.body())
	if status != "7" || reply != "" {
		t.Errorf("an unknown method got status %q and reply %q, want status 7 and no reply", status, reply)
	}
}

// sendGRPC returns the gRPC status of a call, and its reply in base64. Like Google's client, it uses only HTTP/2.
func sendGRPC(t *testing.T, proxy testProxy, target, body string) (status, reply string) {
	t.Helper()
	transport := proxy.client.Transport.(*http.Transport).Clone()
	transport.Protocols = &http.Protocols{}
	transport.Protocols.SetHTTP2(true)

	request := must(http.NewRequestWithContext(t.Context(), http.MethodPost, target, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/grpc")
	response, err := transport.RoundTrip(request)
	checkErr(t, err)
	data := must(io.ReadAll(response.Body))
	checkErr(t, response.Body.Close())
	if response.ProtoMajor != 2 {
		t.Errorf("%s: the reply came over %s", target, response.Proto)
	}
	return response.Trailer.Get("Grpc-Status"), base64.StdEncoding.EncodeToString(data)
}
