package offline

import (
	"crypto/tls"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

// A Proxy is a CONNECT proxy on loopback that is itself the far end of every tunnel.
type Proxy struct {
	service   *service
	authority *authority
	dir       string
	tunnels   *tunnelListener
	front     *http.Server
	back      *http.Server
}

// Start serves an account until Close. The denied actions are refused, as IAM would refuse them.
func Start(account *Account, denied []string) (*Proxy, error) {
	authority, err := newAuthority()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &Proxy{
		service: &service{account: account, denied: denied, unknown: map[string]bool{}}, authority: authority,
		tunnels: &tunnelListener{address: listener.Addr(), conns: make(chan net.Conn), closed: make(chan struct{})},
	}
	// A round that is stopped breaks its connections, which is no news.
	quiet := log.New(io.Discard, "", 0)
	p.front = &http.Server{Handler: http.HandlerFunc(p.connect), ErrorLog: quiet, ReadHeaderTimeout: time.Minute}
	p.back = &http.Server{Handler: p.service, ErrorLog: quiet, ReadHeaderTimeout: time.Minute}
	go func() { _ = p.front.Serve(listener) }() // each ends only on Close
	go func() { _ = p.back.Serve(p.tunnels) }()
	if err := p.writeFiles(); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// Close stops the proxy, and removes its files.
func (p *Proxy) Close() error {
	return errors.Join(p.front.Close(), p.back.Close(), p.tunnels.Close(), os.RemoveAll(p.dir))
}

// UnknownCalls lists what was asked for and refused, since the stand-in has no answer to it.
func (p *Proxy) UnknownCalls() []string { return p.service.unknownCalls() }

// The domains of AWS's partitions.
var awsDomains = []string{".amazonaws.com", ".amazonaws.com.cn", ".amazonaws.eu", ".api.aws", ".c2s.ic.gov", ".sc2s.sgov.gov"}

func (p *Proxy) connect(w http.ResponseWriter, r *http.Request) {
	host, isHTTPS := strings.CutSuffix(strings.ToLower(r.Host), ":443")
	if r.Method != http.MethodConnect || !isHTTPS || !slices.ContainsFunc(awsDomains, func(domain string) bool { return strings.HasSuffix(host, domain) }) {
		http.Error(w, "manifestlint --offline does not answer "+p.service.noteUnknown(r.Method+" "+r.Host), http.StatusForbidden)
		return
	}
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	_, _ = io.WriteString(conn, "HTTP/1.1 200 Connection established\r\n\r\n") // if this fails, so does the handshake
	tunnel := tls.Server(conn, &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return p.authority.issue(host) }})
	select {
	case p.tunnels.conns <- tunnel:
	case <-p.tunnels.closed:
		_ = conn.Close()
	}
}

// A tunnelListener hands the opened tunnels to an HTTP server, with no second socket.
type tunnelListener struct {
	address net.Addr
	conns   chan net.Conn
	closed  chan struct{}
	once    sync.Once
}

func (l *tunnelListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *tunnelListener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

func (l *tunnelListener) Addr() net.Addr { return l.address }
