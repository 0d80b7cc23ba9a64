package aws

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

// Short names for building XML replies.
type element = mock.Element

var (
	leaf = mock.Leaf
	node = mock.Node
)

// An actionHandler returns the content of the response element for one action.
type actionHandler func(*account, *query) element

var actionHandlers = map[string]actionHandler{
	"ec2:DescribeAvailabilityZones":     (*account).describeZones,
	"ec2:DescribeHosts":                 (*account).describeHosts,
	"ec2:DescribeImages":                (*account).describeImages,
	"ec2:DescribeInstanceTypeOfferings": (*account).describeOfferings,
	"ec2:DescribeInstanceTypes":         (*account).describeInstanceTypes,
	"ec2:DescribePublicIpv4Pools":       (*account).describeAddressPools,
	"ec2:DescribeRegions":               (*account).describeRegions,
	"ec2:DescribeRouteTables":           (*account).describeRouteTables,
	"ec2:DescribeSecurityGroups":        (*account).describeSecurityGroups,
	"ec2:DescribeSubnets":               (*account).describeSubnets,
	"ec2:DescribeVpcs":                  (*account).describeVPCs,
	"iam:GetInstanceProfile":            (*account).getInstanceProfile,
	"route53:ListHostedZones":           (*account).listHostedZones,
}

// Actions returns the sorted IAM names of the actions that the mock implements.
func Actions() []string {
	return slices.Sorted(maps.Keys(actionHandlers))
}

// dispatch replies to a call to any AWS service, by passing it to the handler of its action.
func (a *account) dispatch(c *mock.Call) mock.Reply {
	if c.Method == http.MethodHead && c.URL.Path == "/" {
		return mock.Reply{} // the installer is checking that the endpoint can be reached
	}
	_ = c.ParseForm() // a form that does not parse names no action, and is rejected below
	action := actionName(c.Request)
	iamName := serviceName(c.Request) + ":" + action
	if slices.Contains(a.deniedActions, iamName) {
		return rejectDenied(c, iamName)
	}
	handler, ok := actionHandlers[iamName]
	if !ok {
		return mock.UnknownCall(iamName)
	}
	q := newQuery(c)
	content := handler(a, q)
	if q.unknownFilter != "" {
		return mock.UnknownCall(iamName + " with the filter " + q.unknownFilter)
	}
	return mock.XML(node(action+"Response", content))
}

// serviceName returns the service that a request is for, such as ec2.
func serviceName(r *http.Request) string {
	if strings.Contains(r.Host, ".s3.") {
		return "s3" // the host starts with the name of a bucket
	}
	service, _, _ := strings.Cut(strings.ToLower(r.Host), ".")
	return strings.TrimSuffix(service, "-fips")
}

// actionName returns the action that a request is for, or its method and path if it names none. The form must have been parsed.
func actionName(r *http.Request) string {
	if action := r.Form.Get("Action"); action != "" {
		return action
	}
	_, action, _ := strings.Cut(r.Header.Get("X-Amz-Target"), ".")
	if action != "" {
		return action
	}
	path := strings.TrimSuffix(r.URL.Path, "/")
	if serviceName(r) == "route53" && r.Method == http.MethodGet && path == "/2013-04-01/hostedzone" {
		return "ListHostedZones"
	}
	return r.Method + " " + r.URL.Path
}

// rejectDenied returns the error for an action that IAM does not allow.
func rejectDenied(c *mock.Call, iamName string) mock.Reply {
	code := "AccessDenied"
	if serviceName(c.Request) == "ec2" {
		code = "UnauthorizedOperation"
	}
	return errorReply(c, code, "not authorized to perform: "+iamName).WithStatus(http.StatusForbidden)
}

// rejectUnknown returns the error for an action that the mock does not implement.
func rejectUnknown(c *mock.Call, message string) mock.Reply {
	return errorReply(c, "InvalidAction", message).WithStatus(http.StatusBadRequest)
}

// errorReply returns an error in the format of the service that was called.
// An SDK that cannot parse an error retries the call for minutes.
func errorReply(c *mock.Call, code, message string) mock.Reply {
	service := serviceName(c.Request)
	detail := leaf("Code", code) + leaf("Message", message)
	switch {
	case service == "ec2":
		return mock.XML(node("Response", node("Errors", node("Error", detail)), leaf("RequestID", "offline")))
	case service == "s3":
		return mock.XML(node("Error", detail))
	case service == "route53", service == "iam", service == "sts", c.Form.Has("Action"):
		return mock.XML(node("ErrorResponse", node("Error", leaf("Type", "Sender"), detail), leaf("RequestId", "offline")))
	default:
		reply := mock.JSON(mock.Object{"__type": code, "message": message})
		reply.Header["X-Amzn-Errortype"] = code
		return reply
	}
}
