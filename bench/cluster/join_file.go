package cluster

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"regexp"
	"strings"

	"github.com/nats-io/nats.go"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
)

const joinFormat, maxJoinBytes = 1, 16 << 10

// joinFile is the content of a join file.
type joinFile struct {
	// Format has the name by which the file is known, and left out of programs.
	Format int      `json:"yaki_join_format"`
	URLs   []string `json:"urls"`
	// Channel keeps the coordinators on one server apart.
	Channel string `json:"channel"`
	Secret  string `json:"secret"`
	// Certificate is the SHA-256 of the embedded server's. It is empty for another server.
	Certificate string `json:"certificate_sha256,omitempty"`
}

func newJoinFile() joinFile {
	return joinFile{Format: joinFormat, Channel: rand.Text()[:12], Secret: rand.Text() + rand.Text()}
}

var channelName = regexp.MustCompile(`^\w{1,40}$`)

func readJoinFile(path string) (t joinFile, err error) {
	text, err := contest.ReadText(path, maxJoinBytes)
	switch {
	case err != nil:
		return t, usage.Mistake(err)
	case json.Unmarshal(text, &t) != nil || t.Format < 1:
		// The decoder's own message could quote the secret.
		return t, usage.Mistake(fmt.Errorf("%s is not a join file", path))
	case t.Format > joinFormat:
		return t, yakidir.CheckFormat(path, t.Format, joinFormat)
	case len(t.URLs) == 0 || t.Secret == "" || !channelName.MatchString(t.Channel):
		return t, usage.Mistake(fmt.Errorf("%s is damaged: it needs urls, a channel and a secret", path))
	}
	return t, nil
}

// earlierJoinFile returns what a join file holds, if there is one. Any other file is an
// error, since it would be overwritten.
func earlierJoinFile(path string) (t joinFile, found bool, err error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return t, false, nil
	}
	t, err = readJoinFile(path)
	return t, err == nil, err
}

func (t joinFile) write(path string) error {
	text, _ := json.MarshalIndent(t, "", "  ") // strings always encode
	return safefile.WritePrivate(path, append(text, '\n'))
}

func (t joinFile) subject(name string) string { return "yaki." + t.Channel + "." + name }
func (t joinFile) stream(name string) string  { return "yaki_" + t.Channel + "_" + name }

// token opens the embedded server. It is not the key that signs messages.
func (t joinFile) token() string { return hex.EncodeToString(signature(t, []byte("token"))) }

// address is the first URL, without any password.
func (t joinFile) address() string {
	parsed, err := url.Parse(t.URLs[0])
	if err != nil {
		return "the server"
	}
	return cmp.Or(parsed.Host, "the server")
}

func digest(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

var errWrongCertificate = errors.New("the server's certificate is not the one in the join file")

func (t joinFile) connect(more ...nats.Option) (*nats.Conn, error) {
	options := append([]nats.Option{
		nats.MaxReconnects(-1), nats.ReconnectWait(heartbeatEvery / 2), nats.ReconnectBufSize(-1), nats.DontRandomize(),
		nats.PingInterval(5 * heartbeatEvery), nats.Timeout(5 * heartbeatEvery), nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
	}, more...)
	if t.Certificate != "" {
		options = append(options, nats.Token(t.token()), nats.Secure(&tls.Config{
			MinVersion: tls.VersionTLS13,
			// The pin below takes the place of a chain of trust.
			InsecureSkipVerify: true,
			VerifyConnection: func(state tls.ConnectionState) error {
				if digest(state.PeerCertificates[0].Raw) != t.Certificate {
					return errWrongCertificate
				}
				return nil
			},
		}))
	} else {
		if path := os.Getenv("NATS_CREDS"); path != "" {
			options = append(options, nats.UserCredentials(path))
		}
		if path := os.Getenv("NATS_CA"); path != "" {
			options = append(options, nats.RootCAs(path))
		}
	}
	conn, err := nats.Connect(strings.Join(t.URLs, ","), options...)
	if _, quotesURL := errors.AsType[*url.Error](err); quotesURL {
		err = usage.Mistake(errors.New("the server's URL is not valid"))
	}
	return conn, err
}

// refused reports whether trying again cannot help.
func refused(err error) bool {
	return errors.Is(err, nats.ErrAuthorization) || errors.Is(err, errWrongCertificate) || errors.Is(err, nats.ErrSecureConnWanted) ||
		errors.Is(err, errForged) || usage.IsMistake(err) || err != nil && strings.Contains(strings.ToLower(err.Error()), "authorization violation")
}
