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

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
)

// A Proxy serves one round. It listens on loopback, and is itself the far end of every tunnel.
type Proxy struct {
	// Home is the installer's home and working directory.
	Home string

	cloud     *standin.Cloud
	service   *standin.Service
	authority *authority
	tunnels   *tunnelListener
	front     *http.Server
	back      *http.Server
}

// Start serves a round until Close.
func (s *StandIn) Start(round int) (*Proxy, error) {
	authority, err := runAuthority()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &Proxy{
		cloud: s.Cloud, service: s.Serve(s.order, round), authority: authority,
		tunnels: &tunnelListener{address: listener.Addr(), conns: make(chan net.Conn), closed: make(chan struct{})},
	}
	// A round that is stopped breaks its connections, which is no news.
	quiet := log.New(io.Discard, "", 0)
	p.front = &http.Server{Handler: http.HandlerFunc(p.connect), ErrorLog: quiet, ReadHeaderTimeout: time.Minute}
	p.back = &http.Server{Handler: p.service, ErrorLog: quiet, ReadHeaderTimeout: time.Minute}
	go func() { _ = p.front.Serve(listener) }() // each ends only on Close
	go func() { _ = p.back.Serve(p.tunnels) }()
	if err := p.furnish(); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// Close stops the proxy, and removes its files.
func (p *Proxy) Close() error {
	return errors.Join(p.front.Close(), p.back.Close(), p.tunnels.Close(), os.RemoveAll(p.Home))
}

// UnknownCalls lists what was asked for and refused, since the stand-in has no answer to it.
func (p *Proxy) UnknownCalls() []string { return p.service.Gaps() }

func (p *Proxy) connect(w http.ResponseWriter, r *http.Request) {
	host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	if p.cloud.Serves == nil || !p.cloud.Serves(host) {
		http.Error(w, p.service.NoteGap(r.Method+" "+r.Host), http.StatusForbidden)
		return
	}
	if r.Method != http.MethodConnect {
		p.service.ServeHTTP(w, r)
		return
	}
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	_, _ = io.WriteString(conn, "HTTP/1.1 200 Connection established\r\n\r\n") // if this fails, so does the handshake
	tunnel := tls.Server(conn, &tls.Config{
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return p.authority.issue(host) },
		NextProtos:     []string{"http/1.1", "h2"}, // the second for gRPC
	})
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
