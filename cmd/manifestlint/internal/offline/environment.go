package offline

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
)

// caFile is the file in the installer's home directory that contains the authority's certificate.
const caFile = "ca.pem"

// createHome creates the installer's home directory, with the authority's certificate and the cloud's dummy credentials.
func (p *Proxy) createHome() error {
	dir, err := os.MkdirTemp("", "manifestlint-offline-")
	if err != nil {
		return err
	}
	p.Home, err = filepath.Abs(dir)
	if err != nil {
		return err
	}
	files := map[string]string{caFile: string(p.authority.certificatePEM())}
	maps.Copy(files, p.cloud.Files)
	for name, content := range files {
		path := filepath.Join(p.Home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			return err
		}
	}
	return p.writePrograms()
}

// Environment returns the installer's environment, which is based on the user's.
// It omits every variable that could lead to a real account or bypass the proxy.
func (p *Proxy) Environment(userEnv []string) []string {
	var env []string
	for _, variable := range userEnv {
		if !isUnsafeVariable(variable) {
			env = append(env, variable)
		}
	}
	proxyURL := "http://" + p.tunnels.address.String()
	env = append(env,
		"HTTPS_PROXY="+proxyURL,
		"https_proxy="+proxyURL,
		"HTTP_PROXY="+proxyURL,
		"http_proxy="+proxyURL,
		"SSL_CERT_FILE="+filepath.Join(p.Home, caFile),
		"HOME="+p.Home,
		"PWD="+p.Home,
		"AWS_EC2_METADATA_DISABLED=true",
	)
	for _, variable := range p.cloud.Env {
		env = append(env, strings.Replace(variable, "$HOME", p.Home, 1))
	}
	if len(p.cloud.Programs) > 0 {
		env = append(env, p.pathWithPrograms(userEnv))
	}
	if variable, ok := assetsVariable(userEnv); ok {
		env = append(env, variable)
	}
	return env
}

// unsafePrefixes are the prefixes of the variables that are not passed to the installer.
// Those of every cloud are omitted, whatever the config's platform.
var unsafePrefixes = []string{
	"AWS_", "AMAZON_", "EC2_", "BOTO_",
	"GOOGLE_", "GCLOUD_", "GCP_", "GCE_", "CLOUDSDK_",
	"AZURE_", "ARM_", "MSI_", "IDENTITY_", "IMDS_",
	"OS_", "OPENSTACK_",
	"IC_", "IBM", "BM_", "BLUEMIX_", "POWERVS_", "VCAP_SERVICES",
	"GOVC_", "GOVMOMI_", "VSPHERE_", "VCENTER_", "NUTANIX_", "NTNX_", "OVIRT_",
	// These point to the user's own files, or override the proxy's certificate.
	"XDG_CONFIG_", "XDG_CACHE_", "XDG_DATA_", "SSL_CERT_",
}

// isUnsafeVariable reports whether a variable, written as NAME=value, could lead to a real account or bypass the proxy.
func isUnsafeVariable(variable string) bool {
	name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
	if name == "HOME" || name == "PWD" || strings.HasSuffix(name, "_PROXY") {
		return true
	}
	for _, prefix := range unsafePrefixes {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

// assetsVariable returns OPENSHIFT_INSTALL_DATA with an absolute path, if the installer's assets are at a relative one.
// A development build looks for them from its working directory, which is no longer the user's.
func assetsVariable(userEnv []string) (string, bool) {
	const prefix = "OPENSHIFT_INSTALL_DATA="
	dir := "data"
	for _, variable := range userEnv {
		value, found := strings.CutPrefix(variable, prefix)
		if found && value != "" {
			dir = value
		}
	}
	if _, err := os.Stat(dir); err != nil {
		return "", false
	}
	absolute, err := filepath.Abs(dir)
	if err != nil || absolute == dir {
		return "", false
	}
	return prefix + absolute, true
}
