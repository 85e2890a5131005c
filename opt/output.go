package opt

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// An output is where a run writes. It ends with one call of commit or abandon.
type output interface {
	io.Writer
	commit() error
	abandon() error
}

// openOutput opens the output with the given path.
func openOutput(path string, stdout io.Writer) (output, error) {
	if path == standardStream || isFileOf(stdout, path) {
		return borrowed{stdout}, nil
	}
	// Opening the file, without truncating it, shows whether it may be written.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return newReplacement(path, nil)
	} else if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		return device{file}, nil
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	return newReplacement(path, info)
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

// A replacement is a temporary file that takes the place of a regular one on
// commit. It is made at the first write, so that a run which is interrupted while
// it reads leaves nothing behind.
type replacement struct {
	target    string
	old       fs.FileInfo // nil if there is no target yet
	temporary *os.File
}

func newReplacement(path string, old fs.FileInfo) (output, error) {
	// filepath.EvalSymlinks would refuse a link to a file that is yet to be made.
	// The links do not loop, or opening path would have said so.
	for {
		link, err := os.Readlink(path)
		if err != nil {
			return &replacement{target: path, old: old}, nil //nolint:nilerr // path is not a link
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(link) {
			link = dir + link // not filepath.Join, which takes ".." to undo a link
		}
		path = link
	}
}

func (r *replacement) Write(p []byte) (int, error) {
	if err := r.create(); err != nil {
		return 0, r.explain(err)
	}
	n, err := r.temporary.Write(p)
	return n, r.explain(err)
}

func (r *replacement) create() (err error) {
	if r.temporary != nil {
		return nil
	}
	mode := fs.FileMode(0o666)
	if r.old != nil {
		mode = r.old.Mode()
	}
	dir, _ := filepath.Split(r.target)
	r.temporary, err = os.OpenFile(dir+".gomlir-"+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil && r.old != nil {
		err = r.temporary.Chmod(mode) // what the umask took away
	}
	return err
}

func (r *replacement) commit() error {
	err := r.create()
	if err == nil {
		err = r.temporary.Close()
	}
	if err == nil {
		err = os.Rename(r.temporary.Name(), r.target)
	}
	if err != nil {
		return errors.Join(r.explain(err), r.abandon())
	}
	return nil
}

func (r *replacement) abandon() error {
	if r.temporary == nil {
		return nil
	}
	_ = r.temporary.Close() // it may be closed already, and its contents are not wanted
	return os.Remove(r.temporary.Name())
}

// explain makes an error of package os name the target, not the temporary file.
func (r *replacement) explain(err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		return fmt.Errorf("write %s: %w", r.target, cause)
	}
	return err
}
