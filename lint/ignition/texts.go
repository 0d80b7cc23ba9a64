package ignition

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// This file prepares a config's files and units for comparing with those of another run.

// A Text is a file or a unit, without what is new in every run.
type Text struct {
	// Name is a file's path, or a unit's name. It is empty for the config's own settings.
	Name string
	// Attributes are a file's mode, or whether a unit is enabled.
	Attributes string
	// Content prints with its credentials hidden.
	Content secret.Text
}

// A randomValue matches something that an installer makes up in every run.
type randomValue struct {
	// hint is in every match, and is far quicker to look for.
	hint    string
	pattern *regexp.Regexp
}

// randomValues are not compared.
var randomValues = sync.OnceValue(func() []randomValue {
	return []randomValue{
		{hint: "-----BEGIN", pattern: regexp.MustCompile(`(?s)-----BEGIN [A-Z ]+-----[A-Za-z0-9+/=\s\\]+?-----END [A-Z ]+-----`)},
		{hint: "LS0tLS1CRUdJTi", pattern: regexp.MustCompile(`LS0tLS1CRUdJTi[A-Za-z0-9+/=]+`)}, // the same, in base64
		{hint: "eyJ", pattern: regexp.MustCompile(`eyJ[\w-]+\.[\w-]+\.[\w-]+`)},                // a JSON web token
		{hint: "$2", pattern: regexp.MustCompile(`\$2[aby]\$\d\d\$[./A-Za-z0-9]{53}`)},         // a bcrypt hash
		{hint: "-4", pattern: regexp.MustCompile(`[[:xdigit:]]{8}-[[:xdigit:]]{4}-4[[:xdigit:]]{3}-[[:xdigit:]]{4}-[[:xdigit:]]{12}`)},
	}
})

// Texts returns the config's files and units, without its manifests. The mask replaces the names that are random in each
// run, such as the infraID. A line that holds one of the known credentials is neither shown nor compared.
func (c *Config) Texts(mask func(string) string, credentials *manifest.CopyFinder) []Text {
	texts := []Text{{Content: secret.Plain(mask(c.describe()))}}
	for _, file := range slices.Concat(c.Files, c.Units) {
		if file.ManifestName() != "" {
			continue
		}
		text := Text{Name: mask(file.Name), Attributes: file.state, Content: file.maskedContent(mask, credentials)}
		if file.mode != 0 {
			text.Attributes = fmt.Sprintf("mode %04o", file.mode)
		}
		texts = append(texts, text)
	}
	return texts
}

// describe lists what a config does besides writing files and units, without any key or password.
func (c *Config) describe() string {
	lines := []string{"version " + c.decoded.Ignition.Version}
	if pointer, isPointer := c.Pointer(); isPointer {
		lines = append(lines, fmt.Sprintf("fetches the pool %s from %s", pointer.Pool, pointer.Host))
	}
	for _, user := range c.decoded.Passwd.Users {
		lines = append(lines, fmt.Sprintf("user %s, with %d SSH keys", user.Name, len(user.SSHAuthorizedKeys)))
	}
	for _, directory := range c.decoded.Storage.Directories {
		lines = append(lines, "directory "+directory.Path)
	}
	for _, link := range c.decoded.Storage.Links {
		lines = append(lines, fmt.Sprintf("link %s to %s", link.Path, valueOf(link.Target)))
	}
	return strings.Join(lines, "\n") + "\n"
}

func (f *File) maskedContent(mask func(string) string, credentials *manifest.CopyFinder) secret.Text {
	if len(f.content) == 0 {
		return secret.Text{}
	}
	if f.holdsOnlyKeys() {
		return secret.Plain(secret.NotShown + "\n")
	}
	content := mask(string(f.content))
	for _, random := range randomValues() {
		if strings.Contains(content, random.hint) {
			content = random.pattern.ReplaceAllString(content, "<random>")
		}
	}

	var compared, shown strings.Builder
	for line := range strings.Lines(content) {
		line = hideKnownCredential(strings.TrimSuffix(line, "\n"), credentials)
		compared.WriteString(line + "\n")
		shown.WriteString(redactLine(line) + "\n")
	}
	if f.isPrivate() || !utf8.ValidString(content) {
		return secret.Hidden(secret.NotShown+"\n", compared.String())
	}
	return secret.Hidden(shown.String(), compared.String())
}

var (
	// variableName matches the start of a line that sets a variable.
	variableName = regexp.MustCompile(`^\s*(?:export\s+)?[\w.-]+\s*[=:]\s*`)
	// proxySetting matches a proxy variable or flag, with all that follows it on its line.
	proxySetting = regexp.MustCompile(`(?i)((?:https?|no|all|ftp)[_-]?proxy\\?["']?\s*[=:]\s*)\S.*`)
	// loginFlag matches an option that takes a password, with all that follows it on its line.
	loginFlag = regexp.MustCompile(`((?:^|\s)(?:--(?:password|token|creds|user)|-u)[ =]+["']?)[^\s$"'].*`)
)

func hideKnownCredential(line string, credentials *manifest.CopyFinder) string {
	if credentials.HideIn(line) == line {
		return line
	}
	name := variableName.FindString(line)
	if credentials.HideIn(name) != name {
		return secret.Mark
	}
	return name + secret.Mark
}

// redactLine hides proxy settings, and whatever else looks like a credential.
func redactLine(line string) string {
	if strings.Contains(strings.ToLower(line), "proxy") {
		line = proxySetting.ReplaceAllString(line, "${1}"+secret.Mark)
	}
	if strings.Contains(line, "-") {
		line = loginFlag.ReplaceAllString(line, "${1}"+secret.Mark)
	}
	if secret.MayHoldCredential(line) {
		line, _ = secret.Redact(line)
	}
	return line
}
