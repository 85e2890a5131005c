package gen

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// stale returns the names of the files in dir that differ from p's, or that an
// earlier run made and p lacks.
func (p *Package) stale(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	names := slices.Collect(maps.Keys(p.Files))
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), Suffix) {
			continue
		}
		old, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		old = bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n"))
		switch ours, fresh := bytes.HasPrefix(old, []byte(Header)), p.Files[entry.Name()]; {
		case !ours && fresh != nil:
			return nil, fmt.Errorf("%s was not written by gomlir-gen, and is in the way", filepath.Join(dir, entry.Name()))
		case ours && fresh == nil:
			names = append(names, entry.Name())
		case bytes.Equal(old, fresh):
			names = slices.DeleteFunc(names, func(name string) bool { return name == entry.Name() })
		}
	}
	slices.Sort(names)
	return names, nil
}

// Write makes p's files the generated files of dir.
func (p *Package) Write(dir string) error {
	names, err := p.stale(dir)
	for _, name := range names {
		if path := filepath.Join(dir, name); p.Files[name] == nil {
			err = errors.Join(err, os.Remove(path))
		} else {
			err = errors.Join(err, os.WriteFile(path, p.Files[name], 0o666))
		}
	}
	return err
}

// Check returns an error if [Package.Write] would change anything.
func (p *Package) Check(dir string) error {
	names, err := p.stale(dir)
	if len(names) > 0 {
		return fmt.Errorf("stale in %s: %s; run go generate", dir, strings.Join(names, ", "))
	}
	return err
}

// Summary counts what is surely missing by its kind. It returns "" for nothing.
func (p *Package) Summary() string {
	counts, total := map[string]int{}, 0
	for _, m := range p.Missing {
		if !m.Unsure {
			counts[m.Kind]++
			total++
		}
	}
	if total == 0 {
		return ""
	}
	kinds := mapped(slices.Sorted(maps.Keys(counts)), func(kind string) string { return fmt.Sprint(kind, " ", counts[kind]) })
	return fmt.Sprintf("%d hand-written function%s (%s)", total, choose(total == 1, "", "s"), strings.Join(kinds, ", "))
}

// Report lists what is missing, one to a line: its kind, its name, its users and
// its C++. A question mark follows the kind of what other code may supply.
func (p *Package) Report(w io.Writer) {
	const mostUsers = 4
	for _, m := range p.Missing {
		users := strings.Join(m.Users[:min(len(m.Users), mostUsers)], " ")
		if len(m.Users) > mostUsers {
			users += fmt.Sprintf(" and %d more", len(m.Users)-mostUsers)
		}
		_, _ = fmt.Fprintln(w, strings.TrimSpace(m.Kind+choose(m.Unsure, "?", "")+"\t"+m.Name+"\t"+users+"\t"+m.Source))
	}
}
