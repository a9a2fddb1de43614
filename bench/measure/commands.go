package main

import (
	"bytes"
	"encoding/json"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

var (
	data    = absolute(os.Getenv("YAKI_DATA"))
	scratch string
)

func absolute(path string) string {
	if path == "" {
		return ""
	}
	return must(filepath.Abs(path))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

type output struct {
	out, err string
	seconds  float64
}

func run(dir string, words ...string) output {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.Env = dir, &stdout, &stderr, append(os.Environ(), "YAKI_DATA="+data)
	began := time.Now()
	if err := cmd.Run(); err != nil {
		log.Fatalf("%v: %v\n%s%s", words, err, &stdout, &stderr)
	}
	return output{stdout.String(), stderr.String(), time.Since(began).Seconds()}
}

// yaki runs a line of words, and then further arguments that may hold spaces.
func yaki(line string, more ...string) output {
	return run(scratch, slices.Concat([]string{"yaki"}, strings.Fields(line), more)...)
}

// folder makes a contest folder with this yaki.toml.
func folder(name, settings string) string {
	dir := filepath.Join(scratch, name)
	must(0, os.MkdirAll(dir, 0o755))
	must(0, os.WriteFile(filepath.Join(dir, "yaki.toml"), []byte(settings), 0o644))
	return dir
}

func decoded[T any](o output) (value T) {
	must(0, json.Unmarshal([]byte(o.out), &value))
	return value
}

// numbers returns the first group of each match.
func numbers(pattern, text string) (found []float64) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, must(strconv.ParseFloat(strings.ReplaceAll(match[1], ",", ""), 64)))
	}
	if len(found) == 0 {
		log.Fatalf("%s is not in:\n%s", pattern, text)
	}
	return found
}

// benchmarks runs a package's benchmarks several times over, so that they alternate.
func benchmarks(pkg, pattern, benchtime string, rounds int) (figure func(name, unit string) []float64) {
	program, text := filepath.Join(scratch, "test.exe"), ""
	run(".", "go", "test", "-c", "-o", program, pkg)
	for range rounds {
		text += run(pkg, program, "-test.run=^$", "-test.bench="+pattern, "-test.benchtime="+benchtime).out
	}
	return func(name, unit string) []float64 {
		return numbers(`(?m)^Benchmark`+regexp.QuoteMeta(name)+`(?:-\d+)?\s.*?([\d.e+-]+) `+regexp.QuoteMeta(unit), text)
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func commas(x float64) string { return message.NewPrinter(language.English).Sprintf("%.0f", x) }
