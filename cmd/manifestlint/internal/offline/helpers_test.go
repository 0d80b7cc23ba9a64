package offline

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/xml"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func checkErr(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// matrixConfig returns the text of a built-in install-config.
func matrixConfig(name string) string {
	configs := must(matrix.Select([]string{name}))
	return string(configs[0].Text)
}

func newCloud(config string, options Options) (*Cloud, error) {
	objects := must(manifest.Parse("config.yaml", []byte(config)))
	return New(objects, options)
}

// A testProxy is a running proxy, with a client that sends every request through it.
type testProxy struct {
	*Proxy
	client *http.Client
}

// startProxy starts a proxy for an install-config, and closes it when the test ends.
func startProxy(t *testing.T, config string, deniedActions ...string) testProxy {
	t.Helper()
	cloud := must(newCloud(config, Options{DeniedActions: deniedActions}))
	return startRound(t, cloud, 1)
}

func startRound(t *testing.T, cloud *Cloud, round int) testProxy {
	t.Helper()
	proxy := must(cloud.Start(round))
	t.Cleanup(func() { checkErr(t, proxy.Close()) })

	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(proxy.authority.certificatePEM())
	transport := &http.Transport{
		Proxy:           http.ProxyURL(&url.URL{Scheme: "http", Host: proxy.tunnels.address.String()}),
		TLSClientConfig: &tls.Config{RootCAs: roots},
	}
	return testProxy{Proxy: proxy, client: &http.Client{Transport: transport}}
}

// send makes a request and returns the reply. If there is none, it returns status 0 and the error's text.
func (p testProxy) send(t *testing.T, method, target, form string) (status int, body string) {
	t.Helper()
	request := must(http.NewRequestWithContext(t.Context(), method, target, strings.NewReader(form)))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := p.client.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	data := must(io.ReadAll(response.Body))
	checkErr(t, response.Body.Close())
	return response.StatusCode, string(data)
}

// xmlPaths returns the path of each element below the root of an XML document. It fails the test if the XML is malformed.
func xmlPaths(t *testing.T, text string) []string {
	t.Helper()
	var paths, stack []string
	decoder := xml.NewDecoder(strings.NewReader(text))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return paths
		}
		checkErr(t, err)
		switch token := token.(type) {
		case xml.StartElement:
			stack = append(stack, token.Name.Local)
			paths = append(paths, strings.Join(stack[1:], "/"))
		case xml.EndElement:
			stack = stack[:len(stack)-1]
		}
	}
}

// missingPaths returns the paths that are in want but not in got, each once.
func missingPaths(got, want []string) []string {
	var missing []string
	for _, path := range want {
		if !slices.Contains(got, path) && !slices.Contains(missing, path) {
			missing = append(missing, path)
		}
	}
	return missing
}
