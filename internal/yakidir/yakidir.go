// Package yakidir owns the folder .yaki, in which yaki keeps all that it stores for a contest: its paths, its locks,
// and the reading of a file that has a format number.
package yakidir

import (
	"fmt"
	"os"
	"path/filepath"
)

// Name is the folder's name.
const Name = ".yaki"

// Dir is the path of such a folder.
type Dir string

// Of returns that of a contest folder.
func Of(contestDir string) Dir { return Dir(filepath.Join(contestDir, Name)) }

// Cache returns the one for what belongs to no contest folder.
func Cache() Dir {
	cache, err := os.UserCacheDir()
	if err != nil {
		return Dir(filepath.Join(os.TempDir(), fmt.Sprint("yaki-", os.Getuid())))
	}
	return Dir(filepath.Join(cache, "yaki"))
}

func (d Dir) path(name string) string { return filepath.Join(string(d), name) }

// What took time to make.

// Runs has a folder for each run.
func (d Dir) Runs() string { return d.path("runs") }

// Records has the solutions that have beaten a best known score.
func (d Dir) Records() string { return d.path("records") }

// Tunings has a folder for each version of the solver that was tuned.
func (d Dir) Tunings() string { return d.path("tune") }

// LastTuning is the outcome of the tuning that ended last.
func (d Dir) LastTuning() string { return filepath.Join(d.Tunings(), "last.json") }

// Bots has a folder for each saved bot.
func (d Dir) Bots() string { return d.path("bots") }

// League has the rounds that leagues have played.
func (d Dir) League() string { return d.path("league") }

// LeagueTable is the result of the league that ended last.
func (d Dir) LeagueTable() string { return filepath.Join(d.League(), "table.json") }

// TuningGames has the rounds that a bot's tunings have played.
func (d Dir) TuningGames() string { return d.path("tune-games") }

// Games has the dialogues of the latest matches and leagues.
func (d Dir) Games() string { return d.path("games") }

// Outsiders says which versions of a referee or an opponent count as the same.
func (d Dir) Outsiders() string { return d.path("outsiders.json") }

// Training is the state of a network's training.
func (d Dir) Training() string { return filepath.Join(d.path("train"), "state.json") }

// ShelvedTrainings has the states of trainings on other features or rules, or of another width.
func (d Dir) ShelvedTrainings() string { return filepath.Join(d.path("train"), "shelved") }

// Networks has every network that a training has kept or replaced.
func (d Dir) Networks() string { return filepath.Join(d.path("train"), "networks") }

// Objects has each stored file once, named by its content.
func (d Dir) Objects() string { return d.path("objects") }

// Outputs lists what flags have written, where the content does not show that.
func (d Dir) Outputs() string { return d.path("outputs.json") }

// What connects machines.

// JoinFile is the default place of the file that workers join with.
func (d Dir) JoinFile() string { return d.path("join.json") }

// Cluster has a coordinator's key and queues.
func (d Dir) Cluster() string { return d.path("cluster") }

// Worker is the default place of the files that a worker receives.
func (d Dir) Worker() string { return d.path("worker") }

// What can be made again.

// Hashes remembers the hash of each file while that is unchanged.
func (d Dir) Hashes() string { return d.path("hashes.gob") }

// Survey remembers what builds have made, and which files the user has been told of.
func (d Dir) Survey() string { return d.path("survey.json") }

// Trial remembers what the contest's tools made of nonsense.
func (d Dir) Trial() string { return d.path("trial.json") }

// Builds has the latest specialised builds.
func (d Dir) Builds() string { return d.path("build") }

// Launched has the programs that `go run` would have built.
func (d Dir) Launched() string { return d.path("launched") }

// Spares has private copies of large files, which wait for the next program that needs them.
func (d Dir) Spares() string { return d.path("spare") }

// CaseTape is where a stored case's tape is unpacked.
func (d Dir) CaseTape() string { return d.path("case.tape") }

// CaseInput is where a stored case's input is put for the commands that take a file.
func (d Dir) CaseInput() string { return d.path("case.txt") }
