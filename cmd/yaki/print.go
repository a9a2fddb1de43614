package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/yaki/yaki/internal/layout"
)

func printJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return failed(encoder.Encode(value))
}

func scoreText(score *float64) string {
	if score == nil {
		return "-"
	}
	return layout.Score(*score)
}

func optional(format string, x *float64) string {
	if x == nil {
		return ""
	}
	return fmt.Sprintf(format, *x)
}

func printJSONIf[T any](wanted bool, out io.Writer, value T) error {
	if !wanted {
		return nil
	}
	return printJSON(out, value)
}
