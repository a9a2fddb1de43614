package arena

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/webpage"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/tools/arena/games"
)

// PlayOptions configures a game in the browser.
type PlayOptions struct {
	// Opponents are offered before the usual ones.
	Opponents []string
	// MoveTime is the budget for a move, and for the hints. Zero means 300 ms.
	MoveTime time.Duration
}

// boardServer answers the page. Each request brings the moves of its game.
type boardServer struct {
	http.Handler
	game      games.Game
	clock     games.Clock
	opponents map[string]*games.Entrant
	// idle keeps each opponent from one move to its next, as some bots hear only the last move.
	idle sync.Map
}

type idlePlayer struct {
	games.Player
	played []int
}

// Play returns the server of a clickable board. It answers only requests made to an IP address or to
// localhost, and none that another site's page sends. It is an io.Closer, which ends its opponents.
func Play(start games.Start, options PlayOptions) (_ http.Handler, err error) {
	ctx := context.Background()
	s := &boardServer{clock: games.Clock{MoveTime: cmp.Or(options.MoveTime, 300*time.Millisecond), Timeout: time.Minute}, opponents: map[string]*games.Entrant{}}
	if s.game, err = games.Open(ctx, start, observe.Observer{}); err != nil {
		return nil, err
	}
	if folder, ok := s.game.(*games.Folder); ok {
		folder.Referee = nil // the rules judge here
	}
	page, err := s.page(ctx, options.Opponents)
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) })
	routes.HandleFunc("POST /position", s.serve)
	s.Handler = onlyByAddress(http.NewCrossOriginProtection().Handler(routes))
	return s, nil
}

func onlyByAddress(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = strings.Trim(r.Host, "[]")
		}
		if host != "localhost" && net.ParseIP(host) == nil {
			http.Error(w, "use an IP address or localhost", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (s *boardServer) Close() error {
	for _, idle := range s.idle.Range {
		idle.(*idlePlayer).Leave()
	}
	s.game.Close()
	return nil
}

func (s *boardServer) page(ctx context.Context, first []string) ([]byte, error) {
	if _, err := s.answer(ctx, request{}); err != nil {
		return nil, err
	}
	facts := s.game.Facts()
	var names []string
	for _, name := range slices.Concat(first, facts.Opponents) {
		if s.opponents[name] != nil {
			continue
		}
		opponent, err := games.Enter(ctx, s.game, name, s.clock)
		if err != nil {
			return nil, err
		}
		s.opponents[name], names = opponent, append(names, name)
	}
	return webpage.Render(webpage.Page{Title: facts.Name, Assets: assets, Name: "play", Boards: true, Served: true}, struct {
		Game      string    `json:"game"`
		Look      string    `json:"look"`
		Players   [2]string `json:"players"`
		Opponents []string  `json:"opponents"`
	}{facts.Name, facts.Look, facts.Sides, names})
}

type request struct {
	Moves []int `json:"moves"`
	// Opponent, if set, makes one more move.
	Opponent string `json:"opponent"`
	Hints    bool   `json:"hints"`
}

type reply struct {
	Moves []int `json:"moves"`
	// Names and Movers run beside Moves.
	Names  []string `json:"names"`
	Movers []int    `json:"movers"`
	// Before has the Cells as they were before the last move.
	Before string `json:"before"`
	Cells  string `json:"cells"`
	Turn   int    `json:"turn"`
	Legal  []int  `json:"legal"`
	// Result is the first player's, once the game is over.
	Result *int `json:"result"`
	// LegalNames runs beside Legal, and so does Values if hints were asked for.
	LegalNames []string  `json:"legal_names"`
	Values     []float64 `json:"values"`
}

func (r *reply) play(p games.Position, move int) {
	r.Moves, r.Names, r.Movers = append(r.Moves, move), append(r.Names, p.Name(move)), append(r.Movers, p.Turn())
	r.Before = p.Cells()
	p.Play(move)
}

func (s *boardServer) serve(w http.ResponseWriter, r *http.Request) {
	var asked request
	var answer reply
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<16)).Decode(&asked)
	if err == nil {
		answer, err = s.answer(r.Context(), asked)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(answer) // the browser may have gone
}

func (s *boardServer) answer(ctx context.Context, asked request) (reply, error) {
	r := reply{Moves: []int{}, Names: []string{}, Movers: []int{}, Legal: []int{}, LegalNames: []string{}}
	p, err := s.game.Open(ctx, 0)
	if err != nil {
		return r, err
	}
	defer p.Close()
	for i, move := range asked.Moves {
		if _, over := p.Outcome(); over || !slices.Contains(p.Moves(nil), move) {
			return r, fmt.Errorf("move %d is illegal", i+1)
		}
		r.play(p, move)
	}
	if _, over := p.Outcome(); !over && asked.Opponent != "" {
		move, err := s.opponentMove(ctx, asked.Opponent, games.Turn{Position: p, Played: r.Moves, Rand: solver.NewRand(rand.Uint64())})
		if err != nil {
			return r, err
		}
		r.play(p, move)
	}
	r.Cells, r.Turn = p.Cells(), p.Turn()
	if sign, over := games.Result(p, 0); over {
		r.Result = &sign
		return r, p.Err()
	}
	r.Legal = p.Moves(nil)
	for _, move := range r.Legal {
		r.LegalNames = append(r.LegalNames, p.Name(move))
	}
	if asked.Hints {
		r.Values, err = s.hints(ctx, p, r.Legal)
	}
	return r, err
}

func (s *boardServer) opponentMove(ctx context.Context, name string, t games.Turn) (move int, err error) {
	entrant := s.opponents[name] // never a description from the page, which could name a program
	if entrant == nil {
		return 0, errors.New("there is no such opponent")
	}
	key, opponent := fmt.Sprint(t.Turn(), name), &idlePlayer{}
	if idle, ok := s.idle.LoadAndDelete(key); ok {
		opponent = idle.(*idlePlayer)
	}
	if heard := len(opponent.played); heard == 0 || heard > len(t.Played) || !slices.Equal(opponent.played, t.Played[:heard]) {
		opponent.Leave()
		if opponent.Player, err = entrant.Join(context.WithoutCancel(ctx), t.Rand.Uint64()); err != nil {
			return 0, err
		}
	}
	if move, err = opponent.Move(ctx, t, s.clock); err != nil {
		return 0, process.WithLastWords(fmt.Errorf("%s: %w", name, err), opponent.Leave())
	}
	opponent.played = append(slices.Clone(t.Played), move)
	if other, ok := s.idle.Swap(key, opponent); ok {
		other.(*idlePlayer).Leave()
	}
	return move, nil
}

// hints returns the value of each legal move.
func (s *boardServer) hints(ctx context.Context, p games.Position, legal []int) ([]float64, error) {
	adviser, err := games.NewAdviser(ctx, s.game, games.AdviserOptions{UsualTime: s.clock.MoveTime})
	if err != nil {
		return nil, err
	}
	defer adviser.Close()
	top, err := adviser.Top(ctx, games.Turn{Position: p}, len(legal))
	values := make([]float64, len(legal))
	for _, found := range top {
		values[slices.Index(legal, found.Move)] = adviser.Shown(found.Value)
	}
	return values, cmp.Or(err, ctx.Err())
}
