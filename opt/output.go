package opt

import (
	"errors"
	"io"
	"io/fs"
	"os"
)

// An output is where a run writes. It ends with one call of commit or abandon.
type output interface {
	io.Writer
	commit() error
	abandon() error
}

// openOutput opens the output with the given path.
func openOutput(path string, stdout io.Writer, ownsSignals bool) (output, error) {
	if path == standardStream || isFileOf(stdout, path) {
		return borrowed{stdout}, nil
	}
	// Opening the file, without truncating it, shows whether it may be written.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return &spool{target: followLinks(path), ownsSignals: ownsSignals}, nil
	} else if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, errors.Join(err, file.Close())
	case !info.Mode().IsRegular():
		return device{file}, nil
	}
	return &spool{target: followLinks(path), old: file, ownsSignals: ownsSignals}, nil
}

// isFileOf reports whether w already writes to path, as it does to /dev/stdout.
func isFileOf(w io.Writer, path string) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	open, err := file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(path)
	return err == nil && os.SameFile(open, named)
}

// borrowed is a stream that the caller owns.
type borrowed struct{ io.Writer }

func (borrowed) commit() error  { return nil }
func (borrowed) abandon() error { return nil }

// A device is a terminal, a pipe or the like, which is written in place.
type device struct{ *os.File }

func (d device) commit() error  { return d.Close() }
func (d device) abandon() error { return d.Close() }
