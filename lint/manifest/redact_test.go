package manifest

import (
	"fmt"
	"strings"
	"testing"
)

func TestCredentialsAreRedactedOnLoading(t *testing.T) {
	for _, text := range []string{
		"{kind: Secret, data: {a: HUSH}, stringData: {b: HUSH}}",
		"{apiVersion: v1, data: {a: HUSH}, kind: Sec}",
		"{kind: SecretList, items: [{data: {a: HUSH}}]}",
		"{kind: SyncSet, spec: {resources: [{kind: Secret, data: {a: HUSH}}]}}",
		`{kind: Secret, metadata: {annotations: {last-applied: '{"kind":"Secret","data":{"a":"HUSH"}}'}}}`,
		`{pullSecret: '{"auths": HUSH'}`,
		`{pullSecret: {"auths": {"r": {"auth": "HUSH", "email": "HUSH"}}}}`,
		"{vcenters: [{user: HUSH, password: 12345}], bmc: {username: HUSH, password: HUSH}}",
		"{env: [{name: AWS_SECRET_ACCESS_KEY, value: HUSH}], args: [--token=HUSH]}",
		"{a: 'https://HUSH@example.com', b: 'see http://u:HU/S@HUSH@example.com/x', httpsProxy: 'u:HUSH@example.com'}",
		"a: |\n  [Global]\n  password = HUSH\n  aws_secret_access_key=HUSH\n",
		"a: |\n  # password: HUSH\n  b: 1\n",
		"a: |\n  broken: [\n  pullSecret: |\n    HUSH\n",
		"a: |\n  -----BEGIN EC PRIVATE KEY-----\n  HUSH\n  -----END EC PRIVATE KEY-----\n",
		"{source: 'data:text/plain;charset=utf-8;base64,HUSH'}",
		"source: |\n  data:;base64,AAAA\n  HUSH\n  HUSH==\n",
		"source: data:;base64,AAAA\n  HUSH\n",
		"{clusterOSImage: 'https://example.com/a.qcow2?temp_url_sig=HUSH&temp_url_expires=1'}",
		"{httpHeaders: [{name: Authorization, value: Bearer HUSH}], user: {client-key-data: HUSH}, psk: HUSH}",
		"{vcenters: [{password: {HUSH}}, {password: [HUSH]}, {password: {HUSH: HUSH}}]}",
		"{kind: Secret, data: {a: &s HUSHHUSH}, metadata: {annotations: {b: *s}}}",
	} {
		for _, object := range must(Parse("s.yaml", []byte(text))) {
			if shown := object.Root.YAML(); strings.Contains(shown, "HUSH") || strings.Contains(shown, "12345") {
				t.Errorf("%s\nis shown as\n%s", text, shown)
			}
		}
	}
}

func TestWhatOnlyResemblesACredentialIsKept(t *testing.T) {
	const text = `httpTokens: required
userDataSecret:
  name: master-user-data
pullSecret:
  name: pull
automountServiceAccountToken: true
image: docker://registry.example.com:5000/a@sha256:0123
arn: arn:aws:secretsmanager:us-east-1:111122223333:secret:name
account: kms@example.iam.gserviceaccount.com
osImage: https://example.com/rhcos.qcow2?sha256=0a1b
passwd:
  users:
  - name: core
number: "0042"
word: "on"
`
	if got := must(Parse("s.yaml", []byte(text)))[0].Root.YAML(); got != text {
		t.Errorf("got\n%s", got)
	}
}

func TestTheRedactorKnowsTheCredentialsOfObjects(t *testing.T) {
	const config = `{password: HUSHone, pullSecret: '{"auths": "HUSHtwo-long"', proxy: {httpProxy: 'http://u:HUSHthree@p'}}`
	redact := NewRedactor(must(Parse("c.yaml", []byte(config))), "HUSHenv")
	for _, value := range []string{"HUSHone", "HUSHtwo-long", "HUSHthree", "HUSHenv"} {
		if got := redact("bad value " + value); got != "bad value <redacted>" {
			t.Errorf("%s became %s", value, got)
		}
	}
}

func TestRedactedValuesAreStillCompared(t *testing.T) {
	root := must(Parse("s.yaml", []byte("{a-token: one, b-token: one, c-token: two, d-token: <redacted>, plain: one}")))[0].Root
	for other, want := range map[string]struct{ equal, known bool }{
		"b-token": {equal: true, known: true},
		"plain":   {equal: true, known: true},
		"c-token": {known: true},
		"d-token": {},
	} {
		equal, known := root.Key("a-token").Equals(root.Key(other))
		if equal != want.equal || known != want.known {
			t.Errorf("a-token against %s: equal is %t and known is %t", other, equal, known)
		}
	}
}

// TestWhatIsShownDoesNotDependOnTheSecret leaves a reader nothing to test a guess against.
func TestWhatIsShownDoesNotDependOnTheSecret(t *testing.T) {
	const text = "{password: X, a: 'data:,X', b: 'https://u:X@h', c: \"token: X\\nd: 1\", e: {kind: Secret, data: {f: X}}}"
	shown := func(secret string) string {
		root := must(Parse("s.yaml", []byte(strings.ReplaceAll(text, "X", secret))))[0].Root
		printed := root.YAML()
		for n := range nodesOf(root) {
			number, _ := n.Int()
			printed += fmt.Sprintln(n.Text(), n.Content().String(), number)
		}
		return printed
	}
	one := shown("1234")
	other := shown("a-longer-one")
	if one != other {
		t.Errorf("two secrets are shown as\n%s\nand as\n%s", one, other)
	}
}
