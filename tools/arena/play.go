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

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/internal/webpage"
	"github.com/yaki/yaki/solver"
)

// PlayOptions configures a game in the browser.
type PlayOptions struct {
	// Opponents are offered before the usual ones.
	Opponents []string
	// MoveTime is the budget for a move, and for the hints. Zero means 300 ms.
	MoveTime time.Duration
}

// table answers the page. It keeps no game: each request brings its moves.
type table struct {
	Start
	clock
	opponents map[string]entrant
	adviser   *searchPlayer
	// thinking lets one search run at a time.
	thinking sync.Mutex
}

// Play returns the server of a clickable board. It answers only requests made to an IP
// address or to localhost, and none that another site's page sends.
func Play(start Start, options PlayOptions) (http.Handler, error) {
	if _, err := start.open(); err != nil {
		return nil, err
	}
	t := &table{Start: start, clock: clock{cmp.Or(options.MoveTime, 300*time.Millisecond), time.Minute}, opponents: map[string]entrant{}}
	usual := map[string][]string{
		ticTacToe: {"perfect", "mcts:iters=30", "alphabeta:depth=1", "random"},
		reversi:   {"engine", "engine:depth=4", "engine:depth=1", "alphabeta:depth=3,eval=classic", "mcts", "random"},
	}[start.Game]
	var names []string
	var err error
	for _, name := range slices.Concat(options.Opponents, usual) {
		if t.opponents[name] == nil {
			if t.opponents[name], err = enter(start, name, t.clock); err != nil {
				return nil, err
			}
			names = append(names, name)
		}
	}
	if t.adviser, err = parseSearch(start, "engine", "", t.clock); err != nil {
		return nil, err
	}
	page, err := webpage.Render(webpage.Page{Title: start.Game, Assets: assets, Name: "play", Scripts: []string{"board.js"}, Served: true}, struct {
		Game      string    `json:"game"`
		Players   [2]string `json:"players"`
		Opponents []string  `json:"opponents"`
	}{start.Game, start.playerNames(), names})
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) })
	routes.HandleFunc("POST /position", t.serve)
	guarded := http.NewCrossOriginProtection().Handler(routes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = strings.Trim(r.Host, "[]")
		}
		if host != "localhost" && net.ParseIP(host) == nil {
			http.Error(w, "use an IP address or localhost", http.StatusForbidden)
			return
		}
		guarded.ServeHTTP(w, r)
	}), err
}

type request struct {
	Moves []int `json:"moves"`
	// Opponent, if set, makes one more move.
	Opponent string `json:"opponent"`
	Hints    bool   `json:"hints"`
}

type reply struct {
	Moves []int    `json:"moves"`
	Names []string `json:"names"`
	Cells string   `json:"cells"`
	Turn  int      `json:"turn"`
	Legal []int    `json:"legal"`
	// Result is the first player's, once the game is over.
	Result *int `json:"result"`
	// Values runs beside Legal, if hints were asked for.
	Values []float64 `json:"values"`
}

func (t *table) serve(w http.ResponseWriter, r *http.Request) {
	var asked request
	var answer reply
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<16)).Decode(&asked)
	if err == nil {
		answer, err = t.answer(r.Context(), asked)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(answer) // the browser may have gone
}

func (t *table) answer(ctx context.Context, asked request) (r reply, err error) {
	p, _ := t.open() // Play has opened it before
	r.Moves, r.Legal = append([]int{}, asked.Moves...), []int{}
	for i, move := range asked.Moves {
		if _, over := p.Outcome(); over || !slices.Contains(p.Moves(nil), move) {
			return r, fmt.Errorf("move %d is illegal", i+1)
		}
		p.Play(move)
	}
	if _, over := p.Outcome(); !over && asked.Opponent != "" {
		move, err := t.opponentMove(ctx, asked.Opponent, turn{p, r.Moves, solver.NewRand(rand.Uint64())})
		if err != nil {
			return r, err
		}
		p.Play(move)
		r.Moves = append(r.Moves, move)
	}
	r.Names, r.Cells, r.Turn = t.moveNames(r.Moves), p.Cells(), p.Turn()
	if sign, over := result(p, 0); over {
		r.Result = &sign
	} else if r.Legal = p.Moves(nil); asked.Hints {
		r.Values, err = t.hints(ctx, p, r.Legal)
	}
	return r, err
}

func (t *table) opponentMove(ctx context.Context, name string, asked turn) (int, error) {
	enter := t.opponents[name] // never a description from the page, which could name a program
	if enter == nil {
		return 0, errors.New("there is no such opponent")
	}
	t.thinking.Lock()
	defer t.thinking.Unlock()
	opponent, err := enter(ctx)
	if err != nil {
		return 0, err
	} else if opponent.leave != nil {
		defer opponent.leave()
	}
	return refereed(ctx, t.Start, opponent, asked, t.timeout)
}

// hints values every move at the same depth, the greatest that the time allows.
func (t *table) hints(ctx context.Context, p position, moves []int) (values []float64, err error) {
	t.thinking.Lock()
	defer t.thinking.Unlock()
	adviser := *t.adviser
	adviser.budget.Time = t.timeout
	think, began := adviser.thinker(), time.Now()
	for exact := false; !exact; {
		var deeper []float64
		adviser.options.Depth, exact = adviser.options.Depth+2, true
		for _, move := range moves {
			p.Play(move)
			var found game.Result[int]
			if found.Value, found.Exact = p.Outcome(); !found.Exact {
				found, err = think(ctx, p, 0)
			}
			if p.Undo(move); err != nil || ctx.Err() != nil {
				return values, err
			}
			deeper, exact = append(deeper, adviser.shown(-found.Value)), exact && found.Exact
		}
		if values == nil {
			var stop context.CancelFunc
			ctx, stop = context.WithDeadline(ctx, began.Add(t.moveTime))
			defer stop()
		}
		values = deeper
	}
	return values, nil
}
