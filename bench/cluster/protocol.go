// Package cluster runs a folder's jobs on other machines, through NATS JetStream.
//
// A coordinator puts groups of jobs on a work queue and takes their results from another.
// Files are named by their SHA-256, and travel in chunks. Workers send the coordinator a
// heartbeat every second, and its answer tells them what to install.
package cluster

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"time"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
)

const (
	// protocolVersion must be the same on both sides.
	protocolVersion = 5
	// A group whose worker is silent for ackWait goes to another, up to maxDeliveries times.
	ackWait, maxDeliveries = 8 * time.Second, 3
	heartbeatEvery         = time.Second
	// A worker keeps its jobs through a silence of this length, as the link may come back.
	longestOutage = 2 * time.Minute
	// A group's report must fit into a message. It may need resultBytes for each job, and maxInlineBytes for small files.
	maxGroupJobs, resultBytes, maxInlineBytes = 200, 11 << 10, 16 << 10
	// queueBytes bounds each queue, as some servers demand.
	queueBytes   = 64 << 20
	consumerName = "takers"
)

// heartbeat is a worker's sign of life.
type heartbeat struct {
	Version  int
	ID, Host string
	Platform string
	Slots    int
	Speed    float64
	// Session is the one that it serves, and LastTry the group that it holds on its last
	// delivery, or 0.
	Session string
	LastTry int
	// Harmless lists groups that it was given and has outlived, so they do not kill workers.
	Harmless []int
	// Leaving is set in its last heartbeat, with any Fault that made it go.
	Leaving bool
	Fault   string
}

// offer answers a heartbeat.
type offer struct {
	Session string
	// Payload is the hash of the payload for the worker's platform. It is empty while that is prepared.
	Payload string
	Refusal string
}

// group is jobs with one input, for one worker.
type group struct {
	Session string
	ID      int
	// Input is as the coordinator has it. Place is its path as program.Portable gives that, and File the hash that it is served under.
	Input       runner.Input
	Place, File string
	Jobs        []job
}

// job is the part of a runner.Job that travels.
type job struct {
	// Stage indexes the payload's stages.
	Stage       int
	Solver, Env []string
	TimeLimit   time.Duration
	Judging     runner.Judging
	// Keep asks for the artifacts.
	Keep bool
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

// artifact is a file of a case: its Content, or if that is large the Hash under which it was sent.
type artifact struct {
	// Which indexes history.Artifacts, so that a worker names no file.
	Which   int
	Content []byte
	Hash    string
}

// seal signs a message. On a server that others use, that keeps them from giving orders.
func seal[T any](t joinFile, message T) []byte {
	text, _ := json.Marshal(message) // messages hold only what JSON can
	return append(signature(t, text), text...)
}

func signature(t joinFile, text []byte) []byte {
	mac := hmac.New(sha256.New, []byte(t.Secret))
	mac.Write(text)
	return mac.Sum(nil)
}

var errForged = errors.New("the other side has another secret")

// verified returns a message without its signature.
func verified(t joinFile, data []byte) ([]byte, error) {
	if len(data) < sha256.Size || !hmac.Equal(data[:sha256.Size], signature(t, data[sha256.Size:])) {
		return nil, errForged
	}
	return data[sha256.Size:], nil
}

func unseal[T any](t joinFile, data []byte) (message T, err error) {
	text, err := verified(t, data)
	if err == nil {
		err = json.Unmarshal(text, &message)
	}
	return message, err
}
