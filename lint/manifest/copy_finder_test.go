package manifest

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"testing"
)

func TestACopyOfACredentialIsHiddenInEveryForm(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	const alphabet = `abcXYZ0189-_+/&%"\ $<`
	for range 300 {
		password := "HUSH7"
		for range 4 + random.IntN(90) {
			password += string(alphabet[random.IntN(len(alphabet))])
		}
		password += "z"
		prefix := strings.Repeat("x", random.IntN(3))
		copies := map[string]string{
			"plain":  "login " + password,
			"base64": base64.StdEncoding.EncodeToString([]byte(prefix + password + " and more")),
			"quoted": strconv.Quote(password),
			"url":    "/login/" + url.PathEscape(password),
			"lines":  "first\n" + password + "\nlast\n",
		}
		objects := must(Parse("f.json", must(json.Marshal([]any{
			map[string]any{"apiVersion": "v1", "kind": "Secret", "stringData": map[string]string{"password": password}},
			map[string]any{"kind": "Machine", "spec": copies},
		}))))
		hidden := NewCopyFinder(CredentialsIn(objects), objects).Hide(objects)
		for form := range copies {
			original := objects[1].Root.Key("spec").Key(form)
			shown := hidden[1].Root.Key("spec").Key(form)
			if !strings.Contains(shown.Text(), Redacted) || strings.Contains(shown.Text(), "HUSH") {
				t.Fatalf("%s of %q is shown as %q", form, password, shown.Text())
			}
			if shown.actualText() != copies[form] || strings.Contains(original.Text(), Redacted) {
				t.Fatalf("%s of %q: the value to compare, or the original object, has changed", form, password)
			}
		}
	}
}

func TestWhichValuesAreHiddenAsCopies(t *testing.T) {
	const machines = `{kind: Machine, metadata: {name: lab-2026-0}, spec: {tags: [%q]}}
---
{kind: Machine, metadata: {name: lab-2026-1}}
---
`
	const secret = "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: %s}"
	for _, c := range []struct {
		name, source, value string
		wantHidden          bool
	}{
		{"a key in an INI file", fmt.Sprintf(secret, `{credentials: "[default]\naws_secret_access_key = k3y-of-aws"}`), "k3y-of-aws", true},
		{"inside a pull secret", fmt.Sprintf(secret, `{.dockerconfigjson: '{"auths":{"r":{"auth":"bWU6cDRzcy13b3Jk"}}}'}`), "p4ss-word", true},
		{"a proxy's password", `{kind: Proxy, spec: {httpProxy: "http://me:pr0xy-pass@proxy"}}`, "pr0xy-pass", true},
		{"a short password, as a whole value", fmt.Sprintf(secret, "{password: calvin}"), "calvin", true},
		{"a short password, as a part of a value", fmt.Sprintf(secret, "{password: calvin}"), "calvin-lab", false},
		{"a region in a Secret", fmt.Sprintf(secret, "{azure_region: us-east-1}"), "us-east-1", false},
		{"the name of a Secret", "{kind: Route, spec: {tlsSecret: router-certs-1}}", "router-certs-1", false},
		{"a placeholder", fmt.Sprintf(secret, `{password: "<password>"}`), "a <password>", false},
		{"a password that is the cluster's name", fmt.Sprintf(secret, "{password: lab-2026}"), "lab-2026-x7k2p-node", false},
	} {
		text := fmt.Sprintf(machines, c.value) + c.source
		objects := must(Parse("f.yaml", []byte(text)))
		shown := NewCopyFinder(CredentialsIn(objects), objects).Hide(objects)[0].Root.Get("spec.tags[0]").Text()
		if isHidden := shown != c.value; isHidden != c.wantHidden {
			t.Errorf("%s is shown as %q", c.name, shown)
		}
	}
}
