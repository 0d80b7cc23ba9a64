package offline

import (
	"crypto/tls"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

// A Proxy is the HTTP proxy for one installer run. It listens on loopback, and forwards nothing:
// it terminates every tunnel itself, and passes the requests to the mock cloud.
type Proxy struct {
	// Home is the installer's home and working directory.
	Home string

	cloud     *mock.Cloud
	service   *mock.Service
	authority *authority
	tunnels   *tunnelListener

	proxyServer  *http.Server // receives CONNECT and plain HTTP requests
	tunnelServer *http.Server // receives the requests inside the tunnels
}

// Start starts the proxy for the installer run with the given number. The caller must close it.
func (s *Cloud) Start(round int) (*Proxy, error) {
	authority, err := sharedAuthority()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &Proxy{
		cloud:     s.Cloud,
		service:   mock.NewService(s.Cloud, s.order, round),
		authority: authority,
		tunnels:   newTunnelListener(listener.Addr()),
	}
	p.proxyServer = startServer(listener, http.HandlerFunc(p.handleProxyRequest))
	p.tunnelServer = startServer(p.tunnels, p.service)
	if err := p.createHome(); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// startServer serves a listener in the background, until the server that it returns is closed.
func startServer(listener net.Listener, handler http.Handler) *http.Server {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: time.Minute,
		// An installer that is stopped breaks its connections, which is not worth logging.
		ErrorLog: log.New(io.Discard, "", 0),
	}
	go func() { _ = server.Serve(listener) }() // Serve returns only after Close
	return server
}

// Close stops the proxy, and removes the installer's home directory.
func (p *Proxy) Close() error {
	return errors.Join(p.proxyServer.Close(), p.tunnelServer.Close(), p.tunnels.Close(), os.RemoveAll(p.Home))
}

// UnknownCalls returns the sorted names of the calls that were rejected because the mock cloud does not implement them.
func (p *Proxy) UnknownCalls() []string {
	return p.service.UnknownCalls()
}

// handleProxyRequest opens a tunnel for CONNECT, and passes a plain HTTP request to the mock cloud.
// It rejects either if the host is not one of the cloud's.
func (p *Proxy) handleProxyRequest(w http.ResponseWriter, r *http.Request) {
	target := url.URL{Host: r.Host}
	host := strings.ToLower(target.Hostname())
	if p.cloud.ServesHost == nil || !p.cloud.ServesHost(host) {
		message := p.service.RecordUnknownCall(r.Method + " " + r.Host)
		http.Error(w, message, http.StatusForbidden)
		return
	}
	if r.Method == http.MethodConnect {
		p.openTunnel(w, host)
		return
	}
	p.service.ServeHTTP(w, r)
}

// openTunnel takes over a connection, starts TLS on it as the host, and hands it to the tunnel server.
func (p *Proxy) openTunnel(w http.ResponseWriter, host string) {
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	_, _ = io.WriteString(conn, "HTTP/1.1 200 Connection established\r\n\r\n") // if this fails, so does the handshake
	tunnel := tls.Server(conn, &tls.Config{
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return p.authority.issue(host) },
		NextProtos:     []string{"http/1.1", "h2"}, // gRPC needs h2
	})
	select {
	case p.tunnels.conns <- tunnel:
	case <-p.tunnels.closed:
		_ = conn.Close()
	}
}

// A tunnelListener is a [net.Listener] that accepts the proxy's tunnels, so that serving them needs no second socket.
type tunnelListener struct {
	address   net.Addr
	conns     chan net.Conn
	closed    chan struct{}
	closeOnce sync.Once
}

func newTunnelListener(address net.Addr) *tunnelListener {
	return &tunnelListener{address: address, conns: make(chan net.Conn), closed: make(chan struct{})}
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
	l.closeOnce.Do(func() { close(l.closed) })
	return nil
}

func (l *tunnelListener) Addr() net.Addr {
	return l.address
}
