package aws

import (
	"net/http"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
)

func (a *account) answer(c *standin.Call) standin.Reply {
	_ = c.ParseForm() // a form that does not parse names no action, and is refused below
	product, action := identify(c.Request)
	name, q := product+":"+action, &query{Values: c.Form, call: c}
	switch answer := calls[name]; {
	case c.Method == http.MethodHead && c.URL.Path == "/": // the installer tries whether an endpoint can be reached
		return standin.Reply{}
	case slices.Contains(a.denied, name):
		return refuse(c, http.StatusForbidden, "not authorized to perform: "+name)
	case answer != nil:
		content := answer(a, q)
		if q.unknownFilter == "" {
			return standin.XML(string(node(action+"Response", content)))
		}
		name += " with the filter " + q.unknownFilter
	}
	return standin.Gap(name)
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

func refuseUnknown(c *standin.Call, message string) standin.Reply {
	return refuse(c, http.StatusBadRequest, message)
}

// refuse uses each service's own shape. An SDK that cannot read an error retries it for minutes.
func refuse(c *standin.Call, status int, message string) standin.Reply {
	product, _ := identify(c.Request)
	code := "InvalidAction"
	if status == http.StatusForbidden {
		code = "AccessDenied"
		if product == "ec2" {
			code = "UnauthorizedOperation"
		}
	}
	detail := leaf("Code", code) + leaf("Message", message)
	var body element
	switch {
	case product == "ec2":
		body = node("Response", node("Errors", node("Error", detail)), leaf("RequestID", "offline"))
	case product == "s3":
		body = node("Error", detail)
	case product == "route53" || product == "iam" || product == "sts" || c.Form.Has("Action"):
		body = node("ErrorResponse", node("Error", leaf("Type", "Sender"), detail), leaf("RequestId", "offline"))
	default:
		reply := standin.JSON(standin.Object{"__type": code, "message": message})
		reply.Header["X-Amzn-Errortype"] = code
		return reply.With(status)
	}
	return standin.XML(string(body)).With(status)
}
