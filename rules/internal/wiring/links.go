package wiring

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint/platform"
)

// A link is a field by which a machine refers to something of which the installer makes one for the masters, or one for each role.
//
// A platform's InstallerNames say which names exist at all. A link says which of them belong to each role.
type link struct {
	// platform is empty for a link that they all have.
	platform string
	// what is the kind of thing, for findings.
	what string
	// mapi is a path in the provider spec. capi is one in a worker template's spec, or is empty if that is not checked.
	mapi, capi string
	// masters and workers are each role's names, the current one first. One that ends in @ is the start of an address.
	masters, workers []string
	// isMandatory is set if a user cannot bring their own instead.
	isMandatory bool
	// breaksMachine is set if even a worker fails with the other role's.
	breaksMachine bool
	// defaultsToWorkers is set if a machine that leaves it out gets the workers' value.
	defaultsToWorkers bool
	// effect says what the thing does. It ends the message.
	effect string
}

// named returns the infraID with each of the suffixes.
func named(suffixes ...string) []string {
	var names []string
	for _, suffix := range suffixes {
		names = append(names, platform.InfraIDMark+suffix)
	}
	return names
}

// Effects that several links share.
const (
	bootsAsOther = "the user data decides which kind of node a machine becomes"
	servesAPI    = "API traffic is sent to the machines that list it"
	opensPorts   = "this controls which ports are open"
	grantsRights = "this sets the node's cloud permissions"
)

var (
	mastersData = []string{"master-user-data", "master-user-data-managed"}
	workersData = []string{"worker-user-data", "worker-user-data-managed"}
)

var links = []link{
	{
		what: "user data Secret", mapi: "userDataSecret.name",
		masters: mastersData, workers: workersData, breaksMachine: true, defaultsToWorkers: true, effect: bootsAsOther,
	},
	{
		platform: "BareMetal", what: "user data Secret", mapi: "userData.name",
		masters: mastersData, workers: workersData, breaksMachine: true, effect: bootsAsOther,
	},

	{
		platform: "AWS", what: "instance profile", mapi: "iamInstanceProfile.id",
		capi:    "iamInstanceProfile",
		masters: named("-master-profile"), workers: named("-worker-profile"), effect: grantsRights,
	},
	{
		platform: "AWS", what: "load balancer", mapi: "loadBalancers[].name",
		masters: named("-int"), isMandatory: true, effect: servesAPI,
	},
	{
		platform: "AWS", what: "public load balancer", mapi: "loadBalancers[].name",
		masters: named("-ext"), effect: servesAPI,
	},
	{
		platform: "AWS", what: "security group", mapi: "securityGroups[].filters[].values[]",
		capi:    "additionalSecurityGroups[].filters[].values[]",
		masters: named("-controlplane", "-master-sg"), isMandatory: true, effect: opensPorts,
	},
	{
		platform: "AWS", what: "node security group", mapi: "securityGroups[].filters[].values[]",
		capi:    "additionalSecurityGroups[].filters[].values[]",
		masters: named("-node", "-master-sg"), workers: named("-node", "-worker-sg"), isMandatory: true, effect: opensPorts,
	},

	{
		platform: "Azure", what: "load balancer", mapi: "internalLoadBalancer",
		masters: named("-internal"), effect: servesAPI,
	},

	{
		platform: "GCP", what: "network tag", mapi: "tags[]",
		masters: named("-control-plane", "-master"), workers: named("-worker"), isMandatory: true, effect: opensPorts,
	},
	{
		platform: "GCP", what: "service account", mapi: "serviceAccounts[].email",
		masters: named("-m@"), workers: named("-w@"), effect: grantsRights,
	},
	{
		platform: "GCP", what: "target pool", mapi: "targetPools[]",
		masters: named("-api"), effect: servesAPI,
	},

	{
		platform: "IBMCloud", what: "security group", mapi: "primaryNetworkInterface.securityGroups[]",
		masters: named("-sg-control-plane"), isMandatory: true, effect: opensPorts,
	},
	{
		platform: "IBMCloud", what: "etcd security group", mapi: "primaryNetworkInterface.securityGroups[]",
		masters: named("-sg-cp-internal"), isMandatory: true, effect: opensPorts,
	},
	{
		platform: "IBMCloud", what: "node security group", mapi: "primaryNetworkInterface.securityGroups[]",
		masters: named("-sg-openshift-net"), workers: named("-sg-openshift-net"), isMandatory: true, effect: opensPorts,
	},

	{
		platform: "OpenStack", what: "security group", mapi: "securityGroups[].name",
		masters: named("-master"), workers: named("-worker"), effect: opensPorts,
	},
	{
		platform: "OpenStack", what: "server group", mapi: "serverGroupName",
		masters: named("-master"), workers: named("-worker"), effect: "a server group keeps its members on different hosts",
	},

	{
		platform: "PowerVS", what: "load balancer", mapi: "loadBalancers[].name",
		masters: named("-loadbalancer-int", "-loadbalancer"), effect: servesAPI,
	},
}

// Describe lists the links in Markdown.
func Describe() string {
	var page strings.Builder
	page.WriteString("\n| Platform | Resource | Provider spec field | Masters use | Workers use | Required |\n|---|---|---|---|---|---|\n")
	for _, l := range links {
		required := "no"
		if l.isMandatory {
			required = "yes"
		}
		fmt.Fprintf(&page, "| %s | %s | `%s` | %s | %s | %s |\n",
			cmp.Or(l.platform, "all"), l.what, l.mapi, describeNames(l.masters), describeNames(l.workers), required)
	}
	return page.String()
}

func describeNames(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return "`" + strings.Join(names, "` or `") + "`"
}
