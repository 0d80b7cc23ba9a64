package schema

import (
	"regexp"
	"strings"
)

// This file explains a schema's regular expression in words.

// A textFormat is a kind of text that schemas describe with a regular expression.
//
// APIs and releases write one format in many ways. A pattern is therefore recognized by what it accepts, not by its text.
type textFormat struct {
	// description follows "must be" in a message.
	description string
	// accepts and rejects are samples, separated by spaces. A pattern has this format if it agrees on all of them.
	accepts, rejects string
}

const (
	sampleUUID = "123e4567-e89b-12d3-a456-426614174000"
	sampleCRN  = "crn:v1:bluemix:public:"
)

// textFormats are tried in order.
var textFormats = []textFormat{
	// Addresses
	{`an IPv4 or IPv6 CIDR, such as "10.0.0.0/16"`, "10.0.0.0/16 fd00::1/64", "10.0.0.1 abc"},
	{`an IPv4 CIDR, such as "10.0.0.0/16"`, "10.0.0.0/16", "10.0.0.1 fd00::1/64 abc"},
	{`an IPv4 address, a CIDR or a netmask, such as "10.0.0.0/24" or "/24"`, "10.0.0.0/16 10.0.0.1 /24", "a"},
	{`an IPv4 address or a CIDR, such as "10.0.0.0/16"`, "10.0.0.0/16 10.0.0.1", "a 10.0 /24"},
	{"an IPv4 address", "10.0.0.1 192.168.255.254", "10.0.0.0/16 fd00::1 10.0 abc"},
	{`an IPv4 address and a port, such as "10.0.0.1:2055"`, "10.0.0.1:2055", "10.0.0.1 a:2055"},
	{`a port range, such as "30000-32767"`, "30000-32767 1-2", "30000 a-b 1-70000"},

	// Images
	{
		`a registry host and optional path, such as "quay.io/ocp/release", or a wildcard such as "*.example.com"`,
		"quay.io a.io:5000/b/c *.example.com", "https://quay.io quay.io/a:v1",
	},
	{`a registry host and optional path, such as "quay.io/ocp/release"`, "quay.io a.io:5000/b/c", "https://quay.io quay.io/a:v1"},
	{`an image reference, such as "quay.io/ocp/release:v1"`, "quay.io a.io:5000/b/c quay.io/a:v1", "https://quay.io a!b"},

	// Numbers and times
	{`a quantity, such as "500m" or "4Gi"`, "1 1.5 500m 4Gi 1e3", "4GB 1h abc"},
	{`a duration in whole numbers, such as "30s", "1h30m" or "2d"`, "30s 1h30m 2d 1w", "30 1.5h abc"},
	{`a duration, such as "30s" or "1h30m"`, "30s 1h30m 1.5h 10ms", "31 2d abc"},
	{`a whole number or a percentage, such as "40%"`, "0 250 40%", "1.5 4Gi abc"},
	{`a cron schedule, such as "0 3 * * *" or "@daily"`, "@daily @hourly", "daily @a 3"},
	{`a time zone, such as "UTC" or "Europe/Paris"`, "UTC Europe/Paris Etc/GMT+1", "1 a.b a-b"},

	// URLs and other text
	{`an https:// URL that ends in "/"`, "https://example.com/ https://example.com/a/", "https://example.com/a http://example.com/ abc"},
	{"an https:// URL", "https://example.com https://example.com/a", "http://example.com mailto:a abc"},
	{"an http:// or https:// URL", "https://example.com http://example.com/a", "ftp://example.com abc"},
	{
		"the https:// URL of a repository on github.com, gitlab.com or bitbucket.org",
		"https://github.com/a/b https://gitlab.com/a/b https://bitbucket.org/a/b", "https://example.com/a/b",
	},
	{`a URL path that starts with "/"`, "/ /a /a/b%20c", "a /a<b /a%"},
	{"a base64 data: URL", "data:image/png;base64,YQ==", "data:,a abc"},
	{`a MIME type, such as "text/html"`, "text/html application/json x-a/b", "text a/b"},
	{"an HTTP header name", "X-Forwarded-For a a!b a|b", "a:b a/b a(b"},
	{`an HAProxy format string, such as "%ci" or "%[req.hdr(host)]"`, "a %% %ci %[req.hdr(host)] a:b", "% %1"},
	{"a PEM certificate", "-----BEGIN\u00a0CERTIFICATE-----\nYQ==\n-----END\u00a0CERTIFICATE-----", "YQ== abc"},

	// Cloud identifiers
	{"a UUID", sampleUUID, "0.5 123e4567 123e4567-e89b-12d3-a456-42661417400z abc"},
	{"an AWS KMS key ARN", "arn:aws:kms:us-east-1:111122223333:key/" + sampleUUID, "arn:aws:iam::111122223333:role/a abc 0.5"},
	{"an AWS IAM role ARN", "arn:aws:iam::111122223333:role/a", "arn:aws:kms:us-east-1:111122223333:key/" + sampleUUID + " abc 0.5"},
	{"an AWS ARN", "arn:aws:iam::111122223333:role/a arn:aws:kms:us-east-1:111122223333:key/" + sampleUUID, "a:b abc 0.5"},
	{`a subnet ID, such as "subnet-0a1b2c3d"`, "subnet-0123456789abcdef0", "vpc-0123456789abcdef0 abc 0.5"},
	{"the CRN of an IBM Cloud encryption key", sampleCRN + "kms:us-south:a/0f:" + sampleUUID + ":key:" + sampleUUID, "crn:a a:1 0.5"},
	{"the CRN of an IBM Cloud Object Storage instance", sampleCRN + "cloud-object-storage:global:a/0f:1::", "crn:a a:1 0.5"},
	{"the CRN of an IBM Cloud Object Storage resource key", sampleCRN + "cloud-object-storage:global:a/0f:1:resource-key:2", "crn:a a:1 0.5"},
	{"a GCP service account, NAME@PROJECT.iam.gserviceaccount.com", "a@b.iam.gserviceaccount.com", "a@example.com abc"},
	{
		"a GCP key name, projects/PROJECT/locations/LOCATION/keyRings/RING/cryptoKeys/KEY",
		"projects/a/locations/b/keyRings/c/cryptoKeys/d", "projects/a a",
	},
	{
		"a number, or 6 to 30 lower-case letters, digits and dashes that start with a letter",
		"1 123456789012 my-project", "abc 1project My-project",
	},
	{"a vSphere datastore path, /DATACENTER/datastore/NAME", "/a/datastore/b", "/a/host/b b"},
	{"a vSphere cluster path, /DATACENTER/host/CLUSTER", "/a/host/b", "/a/datastore/b b"},
	{"a vSphere resource pool path, /DATACENTER/host/CLUSTER/Resources[/POOL]", "/a/host/b/Resources /a/host/b/Resources/c", "/a/host/b b"},
	{"a vSphere folder or template path, /DATACENTER/vm/NAME", "/a/vm/b", "/a/host/b b"},

	// Names
	{`an API group and version, such as "example.com/v1"`, "example.com/v1 apps/v1", "v1 a/B a/b/c"},
	{
		`a name of letters, digits, dashes, underscores and dots, with an optional prefix such as "example.com/"`,
		"a A_b.c example.com/a", "a/b/c /a -a a- Example.com/a",
	},
	{`a DNS name that ends in a dot, such as "www.example.com."`, "example.com. *.example.com.", "example.com"},
	{`a lower-case DNS name, such as "app.example.com"`, "a 1a a-b.example.com", "A -a a- a/ a."},
	{`a DNS name, such as "app.example.com"`, "a 1a A-b.Example.com", "a_b a/b a..b"},
	{"lower-case letters, digits and dashes, with a letter or digit at each end", "a 1a a-b", "A -a a- a.b a_b"},
	{"lower-case letters, digits and dashes, starting with a letter and not ending in a dash", "a a1 a-b", "A 1a a- a.b a_b"},
	{"letters, digits and dashes, with a letter or digit at each end", "a 1A A-b", "-a a- a.b a_b"},
	{"letters, digits, dashes and underscores, starting with a letter and ending in a letter or digit", "a A_b-1", "1a a_ a- a.b"},
	{"letters, digits, dashes, underscores and dots, with a letter or digit at each end", "a 1A a_b.c-d", "-a _a a_ a. a/b a@b"},
	{
		"letters, digits, dashes, underscores and dots, starting with a letter or digit and not ending in a dot or dash",
		"ab 1A a_b.c-d a_", "-a _a a. a- a/b a@b",
	},
	{
		"letters, digits, dashes, underscores and dots, starting with a letter and not ending in a dot or dash",
		"a a_b.c-d a_", "1a _a a. a- a/b a@b",
	},
	{"letters, digits, dashes, underscores and dots, not ending in a dot", "a _a a- a_b.c-d", "a. a/b a@b a(b"},
	{"letters, digits, spaces and any of _-.@%=+:,*#&()[]{}, with a letter or digit at each end", "a a@%=+:,*#&()[]{}b", "-a a_ a/b"},
	{"lower-case letters, digits and dashes", "a 1 -a-", "A a_b a.b a/b"},
	{"lower-case letters, digits, dashes and dots", "a 1 -a- .a.", "A a_b a/b"},
	{"lower-case letters, digits, dashes and underscores", "a 1 -a- _a_", "A a.b a/b"},
	{"letters, digits and dashes", "a A 1 -a-", "a_b a.b a/b"},
	{"letters, digits, dashes and underscores", "a A 1 -a- _a_", "a.b a/b a\u00a0b"},
	{`a path that starts with "/"`, "/ /a /a<b", "a a/"},
}

// matches reports whether a pattern accepts and rejects the format's samples.
func (f textFormat) matches(pattern *regexp.Regexp) bool {
	for _, sample := range samplesIn(f.accepts) {
		if !pattern.MatchString(sample) {
			return false
		}
	}
	for _, sample := range samplesIn(f.rejects) {
		if pattern.MatchString(sample) {
			return false
		}
	}
	return true
}

// samplesIn splits a list of samples. A no-break space stands for a space within a sample.
func samplesIn(list string) []string {
	var samples []string
	for sample := range strings.SplitSeq(list, " ") {
		samples = append(samples, strings.ReplaceAll(sample, "\u00a0", " "))
	}
	return samples
}

// alternatives matches a pattern that only lists words, such as ^(Managed|Unmanaged)$.
var alternatives = regexp.MustCompile(`^\^\((\w+(?:\|\w+)+)\)\$$`)

// longestShownPattern is the length up to which a pattern with no explanation is still readable.
const longestShownPattern = 40

// explainPattern returns what a pattern requires, in words that follow "must". It returns "" for a long pattern that it does not know.
func explainPattern(pattern *regexp.Regexp) string {
	text := pattern.String()
	if match := alternatives.FindStringSubmatch(text); match != nil {
		return "be one of " + strings.ReplaceAll(match[1], "|", ", ")
	}
	for _, format := range textFormats {
		if format.matches(pattern) {
			return "be " + format.description
		}
	}
	if len(text) <= longestShownPattern {
		return "match the pattern " + text
	}
	return ""
}

// patternHint returns advice for a value that would match a pattern after one common correction, or "".
func patternHint(pattern *regexp.Regexp, value string) string {
	type correction struct{ corrected, hint string }
	corrections := []correction{
		{corrected: strings.TrimSpace(value), hint: "remove the white space around it"},
		{corrected: strings.TrimSuffix(value, "/"), hint: `remove the trailing "/"`},
		{corrected: strings.ToLower(value), hint: "write it in lower case"},
	}
	for _, scheme := range []string{"https://", "http://", "docker://"} {
		corrections = append(corrections, correction{corrected: strings.TrimPrefix(value, scheme), hint: `remove "` + scheme + `"`})
	}
	if strings.Contains(value, ".") && !strings.Contains(value, "://") {
		corrections = append(corrections,
			correction{corrected: imageVersion.ReplaceAllString(value, "$1"), hint: "remove the tag or digest"},
			correction{corrected: "https://" + value, hint: `add "https://"`})
	}
	for _, c := range corrections {
		if c.corrected != "" && pattern.MatchString(c.corrected) {
			return c.hint
		}
	}
	return ""
}

// imageVersion matches the last part of an image's path, and the tag or digest after it.
var imageVersion = regexp.MustCompile(`(/[\w.-]+)[:@][^/]+$`)
