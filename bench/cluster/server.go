package cluster

import (
	"cmp"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
)

// certificateIn returns the certificate whose key a folder keeps, and makes the key if need
// be. Ed25519 signs the same way each time, so the key fixes the certificate.
func certificateIn(dir string) (tls.Certificate, error) {
	path := filepath.Join(dir, "key")
	seed, _ := os.ReadFile(path) // without it, workers need the new join file
	if len(seed) != ed25519.SeedSize {
		seed = make([]byte, ed25519.SeedSize)
		_, _ = rand.Read(seed) // it cannot fail
		if err := safefile.WritePrivate(path, seed); err != nil {
			return tls.Certificate{}, err
		}
	}
	key := ed25519.NewKeyFromSeed(seed)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), SubjectKeyId: []byte("yaki"), NotBefore: time.Unix(0, 0), NotAfter: time.Unix(1<<33, 0)}
	raw, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return tls.Certificate{Certificate: [][]byte{raw}, PrivateKey: key}, err
}

// choosePort checks that an address is free. Port 0 becomes the earlier one if that is
// free, so that workers find a coordinator again.
func choosePort(listen string, earlier []string) (host string, port int, err error) {
	host, portText, err := net.SplitHostPort(listen)
	if _, notPort := strconv.Atoi(listen); notPort == nil {
		portText = listen
	} else if err != nil {
		host = listen
	}
	host, tries := cmp.Or(host, "127.0.0.1"), []string{cmp.Or(portText, "0")}
	if tries[0] == "0" && len(earlier) > 0 {
		tries = []string{earlier[0][strings.LastIndexByte(earlier[0], ':')+1:], "0"}
	}
	for _, try := range tries {
		var listener net.Listener
		if listener, err = net.Listen("tcp", net.JoinHostPort(host, try)); err == nil {
			return host, listener.Addr().(*net.TCPAddr).Port, listener.Close()
		}
	}
	return "", 0, usage.Mistake(fmt.Errorf("cannot listen on %s: %w", listen, err))
}

// reachableAt lists the hosts by which workers may try a server.
func reachableAt(host string) (hosts []string) {
	if !net.ParseIP(host).IsUnspecified() {
		return []string{host}
	}
	addresses, _ := net.InterfaceAddrs() // loopback remains
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.IsGlobalUnicast() {
			hosts = append(hosts, network.IP.String())
		}
	}
	return append(hosts, "127.0.0.1")
}

// serve starts the embedded server, with its files in a folder, and completes the joinFile.
func serve(options Options, dir string, t *joinFile) (*server.Server, error) {
	host, port, err := choosePort(options.Listen, t.URLs)
	if err != nil {
		return nil, err
	}
	certificate, err := certificateIn(dir)
	if err = errors.Join(err, os.RemoveAll(filepath.Join(dir, "jetstream"))); err != nil {
		return nil, err
	}
	hosts := reachableAt(host)
	t.URLs, t.Certificate = nil, digest(certificate.Certificate[0])
	if options.Advertise != "" {
		hosts = []string{options.Advertise}
	}
	for _, host := range hosts {
		if _, _, err := net.SplitHostPort(host); err != nil {
			host = net.JoinHostPort(host, strconv.Itoa(port))
		}
		t.URLs = append(t.URLs, "tls://"+host)
	}
	s, err := server.NewServer(&server.Options{
		Host: host, Port: port, JetStream: true, StoreDir: dir, NoSigs: true, NoLog: true, Authorization: t.token(), AuthTimeout: 20,
		TLS: true, TLSTimeout: 20, TLSConfig: &tls.Config{MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{certificate}},
	})
	if err != nil {
		return nil, err
	}
	s.Start()
	if !s.ReadyForConnections(time.Minute) {
		s.Shutdown()
		return nil, fmt.Errorf("the server on %s did not start", options.Listen)
	}
	return s, nil
}
