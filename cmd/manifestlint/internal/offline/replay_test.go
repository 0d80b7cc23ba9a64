package offline

import (
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
)

const exchangesDir = "../../../../fixtures/exchanges/"

// An exchange is one call that the real installer made, with a reply that it accepted.
type exchange struct {
	Scenario, Method, Scheme, Host, Path string
	RequestBody                          string `json:"request_body"`
	Status                               int
	Reply                                any
}

func recordedFor(platform string) (exchanges []exchange) {
	recorded, _ := os.ReadFile(exchangesDir + platform + ".jsonl") // AWS has a test of its own
	for line := range strings.Lines(string(recorded)) {
		var e exchange
		must(0, json.Unmarshal([]byte(line), &e))
		exchanges = append(exchanges, e)
	}
	return exchanges
}

func (e exchange) url() string { return e.Scheme + "://" + e.Host + e.Path }

func (e exchange) isGRPC() bool { return strings.HasPrefix(e.Host, "cloudkms") }

func (e exchange) body() string {
	if e.isGRPC() {
		return string(must(base64.StdEncoding.DecodeString(e.RequestBody)))
	}
	return e.RequestBody
}

// keysOf lists the path of each key of a JSON value.
func keysOf(at string, value any) (paths []string) {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			paths = append(append(paths, at+"."+key), keysOf(at+"."+key, inner)...)
		}
	case []any:
		for _, item := range value {
			paths = append(paths, keysOf(at, item)...)
		}
	}
	return paths
}

// lacking lists what the recorded reply has, and this one does not.
func (e exchange) lacking(reply string) []string {
	var have, want []string
	if text, isText := e.Reply.(string); isText {
		have, want = elementsOf(reply), elementsOf(text)
	} else {
		var value any
		must(0, json.Unmarshal([]byte(reply), &value))
		have, want = keysOf("", value), keysOf("", e.Reply)
	}
	return slices.DeleteFunc(want, func(path string) bool { return slices.Contains(have, path) })
}

func configOf(platform, scenario string) string {
	if text, err := os.ReadFile(exchangesDir + platform + "-" + scenario + ".yaml"); err == nil {
		return string(text)
	}
	return builtIn(platform + "-" + scenario)
}

func TestEveryRecordedCallIsAnswered(t *testing.T) {
	replayed := 0
	for _, platform := range matrix.Platforms() {
		sessions := map[string]session{}
		for _, e := range recordedFor(platform) {
			if _, isStarted := sessions[e.Scenario]; !isStarted {
				sessions[e.Scenario] = start(t, configOf(platform, e.Scenario))
			}
			if replayed++; e.isGRPC() {
				checkGRPC(t, sessions[e.Scenario], e)
				continue
			}
			status, body := sessions[e.Scenario].send(t, e.Method, e.url(), e.body())
			if status != e.Status {
				t.Errorf("%s, %s: status %d: %s", e.Scenario, e.url(), status, body)
			} else if lacking := e.lacking(body); len(lacking) > 0 {
				t.Errorf("%s, %s: the reply has no %q", e.Scenario, e.url(), lacking)
			}
		}
	}
	if replayed < 150 {
		t.Errorf("only %d calls were replayed", replayed)
	}
}

// checkGRPC speaks HTTP/2 alone, as Google's client does.
func checkGRPC(t *testing.T, s session, e exchange) {
	t.Helper()
	transport := s.client.Transport.(*http.Transport).Clone()
	transport.Protocols = &http.Protocols{}
	transport.Protocols.SetHTTP2(true)
	for target, want := range map[string][2]string{e.url(): {"0", e.Reply.(string)}, e.url() + "Unknown": {"7", ""}} {
		request := must(http.NewRequestWithContext(t.Context(), e.Method, target, strings.NewReader(e.body())))
		request.Header.Set("Content-Type", "application/grpc")
		response, err := transport.RoundTrip(request)
		must(0, err)
		body := base64.StdEncoding.EncodeToString(must(io.ReadAll(response.Body)))
		must(0, response.Body.Close())
		if got := [2]string{response.Trailer.Get("Grpc-Status"), body}; got != want || response.ProtoMajor != 2 {
			t.Errorf("%s: got %q over %s, want %q", target, got, response.Proto, want)
		}
	}
}
