// Package cluster runs a folder's jobs on other machines, through NATS JetStream.
//
// A coordinator puts groups of jobs on a work queue and takes their results from another.
// Files travel through the object store, named by their SHA-256. Workers greet the
// coordinator every second, and its answer tells them what to install.
package cluster

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"time"

	"github.com/yaki/yaki/bench/internal/history"
)

const (
	// protocolVersion must be the same on both sides.
	protocolVersion = 1
	// A group whose worker is silent for ackWait goes to another, up to maxDeliveries times.
	ackWait, maxDeliveries = 8 * time.Second, 3
	greetEvery             = time.Second
	// Messages must stay under 1 MiB.
	maxGroupJobs, maxInlineBytes = 200, 256 << 10
	transferTimeout              = 30 * time.Minute
	consumerName                 = "takers"
)

// greeting is a worker's sign of life.
type greeting struct {
	Version  int
	ID, Host string
	Platform string
	Slots    int
	Speed    float64
	// Session is the one that it serves, and LastTry the group that it holds on its last
	// delivery, or 0.
	Session string
	LastTry int
	// Leaving is set in its last greeting, with any Fault that made it go.
	Leaving bool
	Fault   string
}

// offer answers a greeting.
type offer struct {
	Session string
	// Kit is the hash of the kit for the worker's platform. It is empty while that is prepared.
	Kit     string
	Refusal string
}

// group is jobs with one input, for one worker.
type group struct {
	Session     string
	ID          int
	Seed        uint64
	Label, Hash string
	// Input is the object that holds it.
	Input string
	Jobs  []job
}

type job struct {
	// Run indexes the kit's runs.
	Run       int
	Env       []string
	TimeLimit float64
	Discard   bool
}

// report has a result for each job of a group.
type report struct {
	Session string
	ID      int
	Results []result
}

type result struct {
	Case      history.Case
	Artifacts []artifact
}

// artifact is a file of a case: its Content, or if that is large the Object that holds it.
type artifact struct {
	// Which indexes artifactKinds, so that a worker names no file.
	Which   int
	Content []byte
	Object  string
}

var artifactKinds = [...]struct{ kind, extension string }{{"out", ".txt"}, {"log", ".txt"}, {"vis", ".html"}, {"vis", ".svg"}}

// seal signs a message. On a server that others use, that keeps them from giving orders.
func seal[T any](t ticket, message T) []byte {
	text, _ := json.Marshal(message) // messages hold only what JSON can
	return append(signature(t, text), text...)
}

func signature(t ticket, text []byte) []byte {
	mac := hmac.New(sha256.New, []byte(t.Secret))
	mac.Write(text)
	return mac.Sum(nil)
}

var errForged = errors.New("the other side has another secret")

func unseal[T any](t ticket, data []byte) (message T, err error) {
	if len(data) < sha256.Size || !hmac.Equal(data[:sha256.Size], signature(t, data[sha256.Size:])) {
		return message, errForged
	}
	err = json.Unmarshal(data[sha256.Size:], &message)
	return message, err
}
