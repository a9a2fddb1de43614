// Package version names this build of yaki.
package version

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"runtime/debug"
	"strings"
	"time"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/yaki/yaki"
)

// Module is yaki's module path.
const Module = "github.com/yaki/yaki"

// String returns a valid module version: the one that was installed, or for a
// build from a working tree, one made from the library's source.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == Module {
		if v := info.Main.Version; strings.HasPrefix(v, "v") && !strings.Contains(v, "+") {
			return v
		}
	}
	sum := sha256.New()
	// Reading embedded files cannot fail, except for folders.
	_ = fs.WalkDir(yaki.Source, ".", func(path string, _ fs.DirEntry, _ error) error {
		content, _ := yaki.Source.ReadFile(path)
		sum.Write(content)
		return nil
	})
	return fmt.Sprintf("v0.0.0-source%x", sum.Sum(nil)[:6])
}

// OriginMark starts the comment that says where a file of a contest folder was published.
const OriginMark = "// This file began as code of yaki, published at "

const home = "https://" + Module

// Commit returns the commit that this build was made from, or "" if that is unknown or had changes.
func Commit() string {
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Path != Module || strings.Contains(info.Main.Version, "+dirty") {
		return ""
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			return setting.Value
		}
	}
	return CommitOf(info.Main.Version)
}

// CommitOf returns the commit or the tag that a module version stands for, or "".
func CommitOf(version string) string {
	if commit, err := module.PseudoVersionRev(version); err == nil {
		return commit
	}
	if semver.IsValid(version) && !strings.HasPrefix(version, "v0.0.0") {
		return version
	}
	return ""
}

// Address returns the page of a folder of the repository at a commit. Any of the three may be empty.
func Address(fork, commit, folder string) string {
	address := home
	if commit != "" || folder != "" {
		address += path.Join("/tree", cmp.Or(commit, "HEAD"), folder)
	}
	return AtFork(address, fork)
}

// AtFork moves an address to a fork of the repository, if one is given.
func AtFork(address, fork string) string {
	if fork == "" {
		return address
	}
	return strings.Replace(address, home, strings.TrimSuffix(strings.TrimSuffix(fork, "/"), ".git"), 1)
}

// Time returns when this build's commit was made, or the zero time if that is unknown.
func Time() (made time.Time) {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return made
	}
	made, _ = module.PseudoVersionTime(info.Main.Version)
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" {
			made, _ = time.Parse(time.RFC3339, setting.Value)
		}
	}
	return made
}
