package offline

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// furnish makes the round's home, which is also its working directory.
func (p *Proxy) furnish() error {
	dir, err := os.MkdirTemp("", "manifestlint-offline-")
	if err != nil {
		return err
	}
	p.Home = dir
	if p.Home, err = filepath.Abs(dir); err != nil {
		return err
	}
	files := map[string]string{"ca.pem": string(p.authority.pem())}
	maps.Copy(files, p.cloud.Files)
	var errs []error
	for name, text := range files {
		path := filepath.Join(p.Home, name)
		errs = append(errs, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
	}
	return errors.Join(errs...)
}

// A variable is withheld if its name starts with one of these. Each cloud's are, whatever the config's platform.
var withheldPrefixes = []string{
	"AWS_", "AMAZON_", "EC2_", "BOTO_",
	"GOOGLE_", "GCLOUD_", "GCP_", "GCE_", "CLOUDSDK_",
	"AZURE_", "ARM_", "MSI_", "IDENTITY_", "IMDS_",
	"OS_", "OPENSTACK_",
	"IC_", "IBM", "BM_", "BLUEMIX_", "POWERVS_", "VCAP_SERVICES",
	"GOVC_", "GOVMOMI_", "VSPHERE_", "VCENTER_", "NUTANIX_", "NTNX_", "OVIRT_",
	// These lead to the user's own files, or round the run's certificate.
	"XDG_CONFIG_", "XDG_CACHE_", "XDG_DATA_", "SSL_CERT_",
}

func isWithheld(variable string) bool {
	name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
	return strings.HasSuffix(name, "_PROXY") || name == "HOME" || name == "PWD" ||
		slices.ContainsFunc(withheldPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// Environment turns the user's environment into the installer's. It withholds everything that
// could lead to a real account or around the proxy.
func (p *Proxy) Environment(user []string) []string {
	address := "http://" + p.tunnels.address.String()
	env := append(slices.DeleteFunc(slices.Clone(user), isWithheld),
		"HTTPS_PROXY="+address, "https_proxy="+address, "HTTP_PROXY="+address, "http_proxy="+address,
		"SSL_CERT_FILE="+filepath.Join(p.Home, "ca.pem"), "HOME="+p.Home, "PWD="+p.Home, "AWS_EC2_METADATA_DISABLED=true")
	for _, variable := range p.cloud.Env {
		env = append(env, strings.Replace(variable, "$HOME", p.Home, 1))
	}
	return append(env, assetsOf(user)...)
}

// assetsOf keeps a development build finding its assets, which it seeks from the working directory.
func assetsOf(user []string) []string {
	const prefix = "OPENSHIFT_INSTALL_DATA="
	dir := "data"
	for _, variable := range user {
		if given, found := strings.CutPrefix(variable, prefix); found && given != "" {
			dir = given
		}
	}
	absolute, err := filepath.Abs(dir)
	if _, statErr := os.Stat(dir); err != nil || statErr != nil || absolute == dir {
		return nil
	}
	return []string{prefix + absolute}
}
