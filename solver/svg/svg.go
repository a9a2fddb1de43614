// Package svg draws a state for `yaki watch`, in a contest that has no visualiser:
//
//	func (t *Tour) Draw(out *bufio.Writer) {
//		picture := svg.Begin(out, 1000, 1000)
//		defer picture.End()
//		picture.Line(t.x[0], t.y[0], t.x[1], t.y[1], "black")
//	}
//
// The origin is at the top left. Colours are those of CSS, such as "red" or "#08f".
package svg

import (
	"bufio"
	"fmt"
	"html"
)

// Picture is a drawing that is being written.
type Picture struct {
	out *bufio.Writer
	// pen is the width of a line.
	pen float64
}

// Begin starts a picture of a size, in any unit.
func Begin(out *bufio.Writer, width, height float64) Picture {
	const pensAcross = 400
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %g %g"><rect width="%[1]g" height="%[2]g" fill="white"/>`, width, height)
	return Picture{out, max(width, height) / pensAcross}
}

// End finishes the picture.
func (p Picture) End() { fmt.Fprintln(p.out, "</svg>") }

// Rect fills a rectangle.
func (p Picture) Rect(x, y, width, height float64, colour string) {
	fmt.Fprintf(p.out, `<rect x="%.6g" y="%.6g" width="%.6g" height="%.6g" fill="%s"/>`, x, y, width, height, html.EscapeString(colour))
}

// Circle fills a circle.
func (p Picture) Circle(x, y, radius float64, colour string) {
	fmt.Fprintf(p.out, `<circle cx="%.6g" cy="%.6g" r="%.6g" fill="%s"/>`, x, y, radius, html.EscapeString(colour))
}

// Line draws a thin line.
func (p Picture) Line(x1, y1, x2, y2 float64, colour string) {
	fmt.Fprintf(p.out, `<path d="M%.6g %.6gL%.6g %.6g" stroke="%s" stroke-width="%.3g"/>`, x1, y1, x2, y2, html.EscapeString(colour), p.pen)
}

// Text writes text of a height, centred on a point.
func (p Picture) Text(x, y, height float64, text string) {
	fmt.Fprintf(p.out, `<text x="%.6g" y="%.6g" font-size="%.6g" text-anchor="middle" dominant-baseline="central">%s</text>`, x, y, height, html.EscapeString(text))
}

// Heat returns a colour from blue at 0 to red at 1.
func Heat(share float64) string {
	const blue = 240
	return fmt.Sprintf("hsl(%.0f,75%%,55%%)", blue*(1-max(0, min(share, 1))))
}
