package runner

import (
	"cmp"
	"os"
	"path/filepath"
	"sync"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/internal/process"
)

// Rules say how a case is judged.
type Rules struct {
	contest.Verdicts
	// Mark is the score that the tools were seen to give to nonsense, if any.
	Mark      *float64
	MemoryKiB int64
	Turns     process.TurnLimits
	Minimize  bool
}

// illegalScore prefers what yaki.toml says to what was seen.
func (r Rules) illegalScore() *float64 {
	if r.IllegalScore.Decided {
		return r.IllegalScore.Score
	}
	return r.Mark
}

// isUndecided holds for a score that marks nonsense, if yaki.toml does not say what it means.
func (r Rules) isUndecided(score float64) bool {
	return r.Mark != nil && score == *r.Mark && !r.IllegalScore.Decided && (score != 0 || !r.ZeroFails)
}

func (f *Folder) rules() Rules {
	config := f.Config
	return Rules{Verdicts: config.Verdicts, Mark: f.tried.Mark, MemoryKiB: config.MemoryLimit.KiB, Turns: config.TurnLimits(), Minimize: config.Minimizes()}
}

// Stage is a program that is ready to run, with its tools. Runs, tunings, races, bots, replays and workers all use one.
type Stage struct {
	program.Place
	program.Commands
	Rules
	// Program is nil for a stage at home.
	Program *program.Program
	// Home is the real path of its contest folder, as program.Portable gives it.
	Home string
	// Work, if not empty, gets what the programs have written into their folder when the stage closes.
	Work string
	// Peers are the stages that a job of this one may start too.
	Peers []*Stage

	scratch string
	remove  func()
	// copy lays out, for a stage at home, only links for the scorer's desks.
	copy func() (*program.Copy, error)

	lock sync.Mutex
	idle []*seat
}

// seat is what one case at a time works with.
type seat struct {
	dir string
	// desk is made when a scorer first needs it.
	desk *program.Desk
}

// NewStage lays a program out in a scratch folder, which the caller removes after closing the stage. The site's Root is chosen here.
func NewStage(p *program.Program, site program.Site, scratch string, rules Rules) (*Stage, error) {
	site.Root = filepath.Join(scratch, "root")
	laid, err := p.Lay(site)
	if err != nil {
		return nil, err
	}
	return &Stage{
		Place: laid.Place, Commands: p.Commands, Rules: rules, Program: p, Home: site.Home,
		scratch: scratch, remove: func() {}, copy: func() (*program.Copy, error) { return laid, nil },
	}, nil
}

func (f *Folder) site() (program.Site, error) {
	home, err := filepath.EvalSymlinks(f.Config.Dir)
	return program.Site{Home: program.Portable(home), Spares: f.Own().Spares()}, err
}

// Stage lays out a private copy of a program of this folder. The caller must close it.
func (f *Folder) Stage(p *program.Program) (*Stage, error) {
	site, err := f.site()
	if err = cmp.Or(err, p.Verify()); err != nil {
		return nil, err
	}
	scratch, err := f.Own().NewScratch()
	if err != nil {
		return nil, err
	}
	s, err := NewStage(p, site, scratch.Path, f.rules())
	if err != nil {
		scratch.Remove()
		return nil, err
	}
	s.remove = scratch.Remove
	if laid, _ := s.copy(); laid.LinkErr != nil {
		f.Notice("warning: the solver sees only its stored files, as links cannot be made here; list others under files in %s, "+
			"or on Windows turn on Developer Mode (%v)", contest.FileName, laid.LinkErr)
	}
	return s, nil
}

// AtHome returns a stage that is the folder itself, for work that stores nothing. The caller must close it.
func (f *Folder) AtHome() (*Stage, error) {
	site, err := f.site()
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "yaki-stage")
	if err != nil {
		return nil, err
	}
	site.Root, site.Spares = filepath.Join(scratch, "root"), ""
	return &Stage{
		Place: f.Place, Commands: f.commands(), Rules: f.rules(), Home: site.Home, scratch: scratch,
		remove: func() { _ = os.RemoveAll(scratch) },
		copy:   sync.OnceValues(func() (*program.Copy, error) { return new(program.Program).Lay(site) }),
	}, nil
}

// Scratch returns a folder that goes when the stage is closed.
func (s *Stage) Scratch() string { return s.scratch }

// Receive puts an input where it lies at home, on a stage of another machine, and returns its path.
func (s *Stage) Receive(file, portable string) (string, error) {
	laid, err := s.copy()
	if err != nil {
		return "", err
	}
	return laid.Receive(file, portable)
}

// Close ends the stage. A nil one may be closed.
func (s *Stage) Close() {
	if s == nil {
		return
	}
	if s.Program != nil {
		laid, _ := s.copy()
		laid.Salvage(s.Work)
	}
	s.remove()
}

func (s *Stage) takeSeat() (*seat, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if last := len(s.idle) - 1; last >= 0 {
		taken := s.idle[last]
		s.idle = s.idle[:last]
		return taken, nil
	}
	dir, err := os.MkdirTemp(s.scratch, "seat")
	return &seat{dir: dir}, err
}

func (s *Stage) leaveSeat(taken *seat) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.idle = append(s.idle, taken)
}

func (s *Stage) deskOf(taken *seat) (*program.Desk, error) {
	if taken.desk != nil {
		return taken.desk, nil
	}
	laid, err := s.copy()
	if err == nil {
		taken.desk, err = laid.NewDesk()
	}
	return taken.desk, err
}
