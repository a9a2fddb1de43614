package kit

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/yaki/yaki/problems/othello"
)

// Transcript is a game as a record gives it.
type Transcript struct {
	// Position is the first board and its mover, or empty for the usual one. Moves has the names of the moves.
	Position, Moves string
	// IsWhole says that the record states where the game begins.
	IsWhole bool
	// Players and Clocks are Black's and White's. A clock is the time left at the end, or zero if there is none.
	Players [2]string
	Clocks  [2]time.Duration
	// Flaw says why the game cannot be played here. It leaves the other games of an archive usable.
	Flaw error
}

var (
	ggfGame = regexp.MustCompile(`\(;((?:\s*[A-Za-z]+\[[^\]]*\])*)\s*(;\))?`)
	ggfItem = regexp.MustCompile(`([A-Za-z]+)\[([^\]]*)\]`)
)

// IsGGF reports whether a text opens a game in that format.
func IsGGF(text string) bool { return strings.Contains(text, "(;") }

// ReadGGF reads the games of a text. Whatever stands between them is passed over.
func ReadGGF(text string) (transcripts []Transcript) {
	for _, found := range ggfGame.FindAllStringSubmatch(text, -1) {
		t, err := readGGFGame(found[1])
		if err == nil && found[2] == "" {
			err = errors.New("it does not end with ;)")
		}
		t.Flaw = err
		transcripts = append(transcripts, t)
	}
	return transcripts
}

func readGGFGame(items string) (t Transcript, err error) {
	t.IsWhole = true
	p := &othello.Position{Board: othello.Start()}
	for _, item := range ggfItem.FindAllStringSubmatch(items, -1) {
		switch key, value := item[1], strings.TrimSpace(item[2]); key {
		case "GM":
			if !strings.EqualFold(value, "Othello") && !strings.EqualFold(value, "Reversi") {
				return t, fmt.Errorf("it is a game of %.20q", value)
			}
		case "TY":
			if strings.Contains(value, "a") {
				return t, errors.New("it is a game of anti-Othello, in which fewer discs win")
			}
		case "BO":
			p, err = t.setBoard(value)
		case "PB", "PW":
			t.Players[colourOf(key)] = value
		case "TI":
			t.Clocks = [2]time.Duration{clockOf(value), clockOf(value)}
		case "TB", "TW":
			t.Clocks[colourOf(key)] = clockOf(value)
		case "B", "W":
			err = t.AddMove(p, colourOf(key), value)
		}
		if err != nil {
			return t, err
		}
	}
	return t, nil
}

func colourOf(key string) int { return strings.IndexByte("BW", key[len(key)-1]) }

func (t *Transcript) setBoard(value string) (*othello.Position, error) {
	board, isStandard := strings.CutPrefix(value, "8")
	if !isStandard {
		return nil, fmt.Errorf("its board is not of 8×8 squares, but %.3q", value)
	}
	p, err := othello.Parse(board)
	if err == nil && (p.Board != othello.Start() || p.Turn() != 0) {
		t.Position = strings.Join(strings.Fields(board), "")
	}
	return p, err
}

// AddMove takes a colour's move as GGF writes it: the square, and perhaps a value and the seconds taken, parted by slashes.
// It plays the move on the position at the transcript's end.
func (t *Transcript) AddMove(p *othello.Position, colour int, text string) error {
	parts := append(strings.Split(text, "/"), "", "")
	square, isSquare := othello.ParseSquare(strings.TrimSpace(parts[0]))
	if !isSquare {
		return fmt.Errorf("%.20q is no move", text)
	}
	if square == othello.Pass && p.Over() { // some programs close a game with passes
		return nil
	}
	if err := p.PlayChecked(square); err != nil {
		return fmt.Errorf("the move %s is illegal: %w", othello.SquareName(square), err)
	} else if p.Turn() == colour {
		return fmt.Errorf("the move %s is given to the wrong colour", othello.SquareName(square))
	}
	t.Moves += othello.SquareName(square) + " "
	if t.Clocks[colour] > 0 {
		t.Clocks[colour] = max(time.Millisecond, t.Clocks[colour]-clockOf(parts[2]))
	}
	return nil
}

// clockOf reads the main time of a clock such as 1:05:00//02:00. What cannot be read counts as none.
func clockOf(text string) time.Duration {
	const mostSeconds = 1e6
	main, _, _ := strings.Cut(text, "/")
	seconds := 0.0
	for part := range strings.SplitSeq(main, ":") {
		number, _ := strconv.ParseFloat(part, 64)
		seconds = 60*seconds + number
	}
	if !(seconds > 0 && seconds < mostSeconds) {
		return 0
	}
	return time.Duration(seconds * float64(time.Second))
}
