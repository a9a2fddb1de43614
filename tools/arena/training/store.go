package training

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/solver/trace"
)

// File is the network's file in the folder, which the bot embeds.
const File = "network.txt"

const mostNetworkBytes = 64 << 20

// store is what trainings keep in a contest folder. It deletes nothing.
type store struct {
	dir    string
	own    yakidir.Dir
	survey trace.Survey
}

// hold refuses a second training in a folder.
func hold(own yakidir.Dir) (io.Closer, error) {
	folder := filepath.Dir(own.Training())
	if err := errors.Join(own.Make(), os.MkdirAll(folder, 0o777)); err != nil {
		return nil, err
	}
	lock, err := yakidir.Hold(folder)
	if errors.Is(err, yakidir.ErrHeld) {
		return nil, errors.New("another training is running in this folder")
	}
	return lock, err
}

func (s store) fits(fingerprint uint64) bool {
	return fingerprint == s.survey.Fingerprint || fingerprint == s.survey.FormerFingerprint
}

// shelfOf is where a state waits while the folder has other features, rules or another width.
func (s store) shelfOf(m model) string {
	return filepath.Join(s.own.ShelvedTrainings(), fmt.Sprintf("%016x-%d.json", m.Print, m.Hidden))
}

func readState(path string) (state, error) {
	stored, found, err := yakidir.Read[state](path, stateFormat)
	if err == nil && found && !stored.Model.isWhole() {
		err = fmt.Errorf("%s is damaged, as it has the wrong number of weights; move it away to start anew", path)
	}
	return stored, usage.Mistake(err)
}

// takeState returns the state that fits the game and a width, which may be zero for any. That is the present one if it
// fits. Otherwise that is shelved, and the shelf is searched for the one with the most positions.
func (s store) takeState(hidden int) (taken state, found bool, err error) {
	suits := func(m model) bool { return m.Hidden > 0 && s.fits(m.Print) && (hidden == 0 || hidden == m.Hidden) }
	present, err := readState(s.own.Training())
	if err != nil || suits(present.Model) {
		return present, true, err
	}
	if present.Model.Hidden > 0 {
		if err := s.shelve(present); err != nil {
			return taken, false, err
		}
	}
	entries, _ := os.ReadDir(s.own.ShelvedTrainings()) // there may be none
	for _, entry := range entries {
		var shelved model
		if _, err := fmt.Sscanf(entry.Name(), "%x-%d.json", &shelved.Print, &shelved.Hidden); err != nil || !suits(shelved) {
			continue
		}
		candidate, err := readState(s.shelfOf(shelved))
		if err != nil {
			return taken, false, err
		}
		if !found || candidate.Positions > taken.Positions {
			taken, found = candidate, true
		}
	}
	return taken, found, nil
}

func (s store) shelve(present state) error {
	if err := os.MkdirAll(s.own.ShelvedTrainings(), 0o777); err != nil {
		return err
	}
	return yakidir.Write(s.shelfOf(present.Model), present)
}

func (s store) saveState(present state) error {
	present.Format = stateFormat
	return yakidir.Write(s.own.Training(), present)
}

// readNetwork returns the weights in the folder's file, if it has any.
func (s store) readNetwork() (weights net.Weights, found bool, err error) {
	text, err := safefile.Read(filepath.Join(s.dir, File), mostNetworkBytes)
	if err == nil {
		weights, err = net.Parse(string(text))
	}
	if errors.Is(err, os.ErrNotExist) || errors.Is(err, net.ErrEmpty) {
		return weights, false, nil
	} else if err != nil {
		return weights, false, usage.Mistake(fmt.Errorf("%s: %w", File, err))
	}
	return weights, true, nil
}

// keepNetwork writes the folder's file. Both what that held and the new network enter the history first.
func (s store) keepNetwork(network string) error {
	former, found, err := s.readNetwork()
	if err == nil && found {
		err = s.remember(former.String())
	}
	if err == nil {
		err = s.remember(network)
	}
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(s.dir, File), []byte(network))
}

// remember gives a network the next number in the history, unless it is there.
func (s store) remember(network string) error {
	if err := os.MkdirAll(s.own.Networks(), 0o777); err != nil {
		return err
	}
	entries, err := os.ReadDir(s.own.Networks())
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if text, err := os.ReadFile(filepath.Join(s.own.Networks(), entry.Name())); err == nil && bytes.Equal(text, []byte(network)) {
			return nil
		}
	}
	latest, err := yakidir.LastNumber(s.own.Networks(), "")
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(s.own.Networks(), fmt.Sprintf("%04d.txt", latest+1)), []byte(network))
}
