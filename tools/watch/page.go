package watch

import (
	"embed"
	"encoding/json"
	"slices"

	"github.com/yaki/yaki/internal/webpage"
)

//go:embed assets
var assets embed.FS

const (
	// pictureBytes keeps a page under 24 MiB.
	pictureBytes = 20 << 20
	// shownTextBytes is how much of an output a frame shows.
	shownTextBytes = 8000
)

type pageFrame struct {
	Frame
	Own         *float64 `json:"own"`
	Search      string   `json:"search"`
	Calibrating bool     `json:"calibrating"`
	Text        string   `json:"text"`
	Picture     string   `json:"picture"`
	// Thinned says that the picture is left out.
	Thinned bool `json:"thinned"`
}

type pageFilm struct {
	Name   string      `json:"name"`
	Frames []pageFrame `json:"frames"`
}

// Page returns one HTML file that loads nothing.
func (r *Report) Page() ([]byte, error) {
	films := r.films()
	data := struct {
		Title    string     `json:"title"`
		Headline string     `json:"headline"`
		Minimize bool       `json:"minimize"`
		Films    []pageFilm `json:"films"`
	}{Title: r.Title, Headline: r.Headline(), Minimize: r.minimize}
	for _, film := range films {
		data.Films = append(data.Films, film.fit(pictureBytes/len(films)))
	}
	return webpage.Render(webpage.Page{Title: r.Title, Assets: assets, Scripts: []string{"curves.js"}, Charts: true}, data)
}

// shownText is the start of a whole solution, or the end of what has been answered so far.
func (f Frame) shownText() string {
	switch {
	case len(f.output) <= shownTextBytes:
		return f.output
	case f.partial:
		return "…" + f.output[len(f.output)-shownTextBytes:]
	}
	return f.output[:shownTextBytes] + "…"
}

// fit leaves out pictures at even steps until the rest have room. The last goes last.
func (f Film) fit(room int) pageFilm {
	shown, sizes := pageFilm{Name: f.Name}, []int{}
	for _, frame := range f.Frames {
		encoded, _ := json.Marshal(frame.picture) // a string always encodes
		sizes = append(sizes, len(encoded))
		shown.Frames = append(shown.Frames, pageFrame{
			Frame: frame, Own: frame.own, Search: frame.search, Calibrating: frame.calibrating, Text: frame.shownText(), Picture: frame.picture,
		})
	}
	spent, allowed, share := 0, slices.Max(sizes), float64(max(0, room-slices.Max(sizes)))/float64(len(sizes))
	for i, size := range slices.Backward(sizes) {
		if spent+size <= min(room, allowed) {
			spent += size
		} else {
			shown.Frames[i].Picture, shown.Frames[i].Thinned = "", true
		}
		allowed += int(share)
	}
	return shown
}
