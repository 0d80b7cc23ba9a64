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

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func standInOf(config string, options Options) (*StandIn, error) {
	return New(must(manifest.Parse("config.yaml", []byte(config))), options)
}

// A session is a proxy, and a client that can reach nothing else.
type session struct {
	*Proxy
	client *http.Client
}

func start(t *testing.T, config string, denied ...string) session {
	t.Helper()
	return startRound(t, must(standInOf(config, Options{Denied: denied})), 1)
}

func startRound(t *testing.T, standIn *StandIn, round int) session {
	t.Helper()
	proxy := must(standIn.Start(round))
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
