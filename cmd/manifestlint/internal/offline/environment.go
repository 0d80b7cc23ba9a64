package offline

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// PullSecret stands in for a missing one. The installer only checks its form; the auth is offline:offline.
const PullSecret = `{"auths":{"registry.example.com":{"auth":"b2ZmbGluZTpvZmZsaW5l"}}}`

const dummyCredentials = "[default]\naws_access_key_id = OFFLINE\naws_secret_access_key = offline\n"

func (p *Proxy) writeFiles() (err error) {
	p.dir, err = os.MkdirTemp("", "manifestlint-offline-")
	if err != nil {
		return err
	}
	p.dir, err = filepath.Abs(p.dir)
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(p.dir, "ca.pem"), p.authority.pem(), 0o600),
		os.WriteFile(filepath.Join(p.dir, "credentials"), []byte(dummyCredentials), 0o600),
		os.WriteFile(filepath.Join(p.dir, "config"), nil, 0o600))
}

// Environment turns the user's environment into the installer's. It withholds everything that
// could lead to a real account or around the proxy, the home directory's .aws included.
func (p *Proxy) Environment(user []string) []string {
	address := "http://" + p.tunnels.address.String()
	own := []string{
		"HTTPS_PROXY=" + address, "https_proxy=" + address, "HTTP_PROXY=" + address, "http_proxy=" + address,
		"AWS_CA_BUNDLE=" + filepath.Join(p.dir, "ca.pem"), "SSL_CERT_FILE=" + filepath.Join(p.dir, "ca.pem"),
		"AWS_SHARED_CREDENTIALS_FILE=" + filepath.Join(p.dir, "credentials"), "AWS_CONFIG_FILE=" + filepath.Join(p.dir, "config"),
		"AWS_EC2_METADATA_DISABLED=true", "HOME=" + p.dir,
	}
	kept := slices.DeleteFunc(slices.Clone(user), func(variable string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
		return strings.HasSuffix(name, "_PROXY") || name == "HOME" || name == "SSL_CERT_FILE" ||
			slices.ContainsFunc([]string{"AWS_", "AMAZON_", "EC2_", "BOTO_"}, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	})
	return append(kept, own...)
}
