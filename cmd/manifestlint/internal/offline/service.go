package offline

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
)

// A service answers the HTTP requests that come through the tunnel.
type service struct {
	account *Account
	denied  []string

	mu      sync.Mutex
	unknown map[string]bool
}

func (s *service) noteUnknown(name string) string {
	const mostNames, longestName = 50, 120
	name = fmt.Sprintf("%.*s", longestName, name)
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.unknown) < mostNames {
		s.unknown[name] = true
	}
	return name
}

func (s *service) unknownCalls() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.unknown))
}

func (s *service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, 1<<20)
	_ = r.ParseForm() // a form that does not parse names no action, and is refused below
	product, action := identify(r)
	name, q := product+":"+action, &query{Values: r.Form}
	switch answer := calls[name]; {
	case slices.Contains(s.denied, name):
		refuse(w, r, product, http.StatusForbidden, "not authorized to perform: "+name)
		return
	case answer != nil:
		content := answer(s.account, q)
		if q.unknownFilter == "" {
			reply(w, http.StatusOK, "text/xml", string(node(action+"Response", content)))
			return
		}
		name += " with the filter " + q.unknownFilter
	}
	refuse(w, r, product, http.StatusBadRequest, "manifestlint --offline does not answer "+s.noteUnknown(name))
}

func identify(r *http.Request) (product, action string) {
	product, _, _ = strings.Cut(strings.ToLower(r.Host), ".")
	if strings.Contains(r.Host, ".s3.") {
		product = "s3"
	}
	product = strings.TrimSuffix(product, "-fips")
	_, target, _ := strings.Cut(r.Header.Get("X-Amz-Target"), ".")
	switch {
	case r.Form.Get("Action") != "":
		return product, r.Form.Get("Action")
	case target != "":
		return product, target
	case product == "route53" && r.Method == http.MethodGet && strings.TrimSuffix(r.URL.Path, "/") == "/2013-04-01/hostedzone":
		return product, "ListHostedZones"
	}
	return product, r.Method + " " + r.URL.Path
}

// refuse uses each service's own shape. An SDK that cannot read an error retries it for minutes.
func refuse(w http.ResponseWriter, r *http.Request, product string, status int, message string) {
	code := "InvalidAction"
	if status == http.StatusForbidden {
		code = "AccessDenied"
		if product == "ec2" {
			code = "UnauthorizedOperation"
		}
	}
	detail := leaf("Code", code) + leaf("Message", message)
	switch {
	case product == "ec2":
		reply(w, status, "text/xml", string(node("Response", node("Errors", node("Error", detail)), leaf("RequestID", "offline"))))
	case product == "s3":
		reply(w, status, "text/xml", string(node("Error", detail)))
	case product == "route53" || product == "iam" || product == "sts" || r.Form.Has("Action"):
		reply(w, status, "text/xml", string(node("ErrorResponse", node("Error", leaf("Type", "Sender"), detail), leaf("RequestId", "offline"))))
	default:
		body, _ := json.Marshal(map[string]string{"__type": code, "message": message}) // strings always encode
		w.Header().Set("X-Amzn-Errortype", code)
		reply(w, status, "application/json", string(body))
	}
}

func reply(w http.ResponseWriter, status int, contentType, body string) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body) // the installer may have been stopped
}
